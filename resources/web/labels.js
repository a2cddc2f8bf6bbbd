// Finding room for labels, so that none ever covers another.

const CELL = 3;
const LONGEST_LABEL = 28;
const NUDGES = Array.from({ length: 99 }, (_, n) => [((n % 9) - 4) / 6, (Math.floor(n / 9) - 5) / 4])
  .sort(([x1, y1], [x2, y2]) => Math.hypot(2 * x1, y1) - Math.hypot(2 * x2, y2));

function shortened(word) {
  const letters = [...word];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : word;
}

function isInside({ left, top, width, height }, x, y) {
  return x >= left && x <= left + width && y >= top && y <= top + height;
}

class LabelGrid {
  constructor(width, height) {
    this.columns = Math.floor(width / CELL);
    this.rows = Math.floor(height / CELL);
    this.taken = new Uint8Array(this.columns * this.rows);
  }

  /** Takes the box, and gives it back, if all of it is free and inside. */
  claim(left, top, width, height, byForce = false) {
    const [first, end] = [Math.floor(left / CELL), Math.ceil((left + width) / CELL)];
    const [high, low] = [Math.floor(top / CELL), Math.ceil((top + height) / CELL)];
    if (first < 0 || high < 0 || end > this.columns || low > this.rows) return null;
    for (let row = high; row < low && !byForce; row++) {
      for (let at = first; at < end; at++) if (this.taken[row * this.columns + at]) return null;
    }
    for (let row = high; row < low; row++) {
      this.taken.fill(1, row * this.columns + first, row * this.columns + end);
    }
    return { left, top, width, height };
  }

  /** A free place on the point, or a little way off. */
  around(x, y, width, height) {
    for (const [across, down] of NUDGES) {
      const box = this.claim(x + (across - 0.5) * width, y + (down - 0.5) * height, width, height);
      if (box) return box;
    }
    return null;
  }

  /** A free place next to the point, or up to `rings` lines away. */
  beside(x, y, width, height, gap, rings = 0) {
    let box =
      this.claim(x + gap, y - height / 2, width, height) ??
      this.claim(x - gap - width, y - height / 2, width, height);
    for (let step = 0; step < 12 * rings && !box; step++) {
      const [reach, angle] = [gap + Math.floor(step / 12) * height * 0.7, (step * Math.PI) / 6];
      const left = x + Math.sin(angle) * (reach + width / 2) - width / 2;
      const top = y - Math.cos(angle) * (reach + height / 2) - height / 2;
      box = this.claim(left, top, width, height);
    }
    return box;
  }
}
