<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-w2vgui-project">
    <comment>w2vgui project</comment>
    <sub-class-of type="application/zip"/>
    <icon name="w2vgui"/>
    <glob pattern="*.w2v"/>
  </mime-type>
</mime-info>
