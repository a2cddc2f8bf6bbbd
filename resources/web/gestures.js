// Dragging, pinching, scrolling, tapping and keys on the map.

const [DRAG_FROM, MOUSE_REACH, FINGER_REACH, KEY_STEP, ZOOM_STEP] = [6, 9, 18, 60, 1.8];
const PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

function middleOf(canvas) {
  return { x: canvas.clientWidth / 2, y: canvas.clientHeight / 2 };
}

/** The middle of one or two fingers, and how far apart they are. */
function gripOf(pointers) {
  const [first, second = first] = pointers.values();
  const spread = Math.hypot(first.x - second.x, first.y - second.y);
  return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, spread };
}

function followGestures(atlas, choose) {
  const { canvas } = atlas;
  const pointers = new Map();
  const placeOf = (event) => ({ x: event.offsetX, y: event.offsetY });
  let travelled = 0;

  canvas.addEventListener("pointerdown", (event) => {
    travelled = pointers.size ? Infinity : 0;
    pointers.set(event.pointerId, placeOf(event));
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) {
      const { row } = atlas.targetAt(placeOf(event), MOUSE_REACH) ?? {};
      canvas.style.cursor = row === undefined ? "grab" : "pointer";
      canvas.title = atlas.vectors.words[row] ?? "";
      return;
    }
    const from = gripOf(pointers);
    const to = gripOf(pointers.set(event.pointerId, placeOf(event)));
    travelled += Math.hypot(to.x - from.x, to.y - from.y);
    atlas.move(from.spread && to.spread ? to.spread / from.spread : 1, from, to);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travelled < DRAG_FROM && !event.button) {
      const reach = event.pointerType === "mouse" ? MOUSE_REACH : FINGER_REACH;
      choose(atlas.targetAt(placeOf(event), reach));
    }
  });
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  // Otherwise Chromium takes a flick for an unseen scroll, and spends the next tap on stopping it.
  canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const rate = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002; // Ctrl is a pad's pinch.
    atlas.move(Math.exp(-event.deltaY * rate), placeOf(event));
  }, { passive: false });
  canvas.addEventListener("keydown", (event) => {
    const [right, down] = PANS[event.key] ?? [0, 0];
    const factor = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP, 0: 0 }[event.key] ?? 1;
    if (event.ctrlKey || event.metaKey || event.altKey || (!right && !down && factor === 1)) return;
    event.preventDefault();
    const { x, y } = middleOf(canvas);
    atlas.move(factor, { x, y }, { x: x + right * KEY_STEP, y: y + down * KEY_STEP });
  });
  for (const [name, factor] of [["in", ZOOM_STEP], ["out", 1 / ZOOM_STEP], ["whole", 0]]) {
    const zoom = () => atlas.move(factor, atlas.focus ?? middleOf(canvas), middleOf(canvas));
    document.getElementById(`zoom-${name}`).addEventListener("click", zoom);
  }
}
