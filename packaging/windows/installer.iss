; For Inno Setup 6.3 or later. build.py defines Version, App and Icon.

[Setup]
AppId=w2vgui
AppName=w2vgui
AppVersion={#Version}
DefaultDirName={autopf}\w2vgui
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
SetupIconFile={#Icon}
UninstallDisplayIcon={app}\w2vgui.exe
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
; An earlier version's libraries must not mix with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#App}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\w2vgui"; Filename: "{app}\w2vgui.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.w2v"; ValueType: string; ValueData: "w2vgui.project"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\w2vgui.project"; ValueType: string; ValueData: "w2vgui project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\w2vgui.project\DefaultIcon"; ValueType: string; ValueData: "{app}\w2vgui.exe,0"
Root: HKA; Subkey: "Software\Classes\w2vgui.project\shell\open\command"; ValueType: string; ValueData: """{app}\w2vgui.exe"" ""%1"""

[Run]
Filename: "{app}\w2vgui.exe"; Description: "Open w2vgui"; Flags: nowait postinstall skipifsilent
