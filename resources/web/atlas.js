// The map on a canvas, drawn as gui/widgets/word_map draws it. Its longer side is 1 unit long.

// How many times the whole map is magnified when its finer regions, and then only its words, show.
const [FINER_FROM, WORDS_FROM, MOST_ZOOM] = [1.7, 4.5, 300];
const TINTS = [0.11, 0.19, 0.28];
const [FEW_WORDS, MOST_LABELS, MOST_MARKS, ANCHORS, MARGIN] = [120, 220, 40, 4, 26];

function currentLook() {
  const style = getComputedStyle(document.body);
  const [paper, ink, muted, series] = ["paper", "ink", "muted", "series"].map((name) =>
    style.getPropertyValue(`--${name}`).trim(),
  );
  return { paper, ink, muted, series: series.split(/\s+/), family: style.fontFamily };
}

function mixed(colour, ground, strength) {
  const parts = [1, 3, 5].map((at) => {
    const [high, low] = [colour, ground].map((hex) => parseInt(hex.slice(at, at + 2), 16));
    return Math.round(low + strength * (high - low)).toString(16).padStart(2, "0");
  });
  return `#${parts.join("")}`;
}

function pairsOf(numbers, grid) {
  return Array.from({ length: numbers.length / 2 }, (_, n) => [
    numbers[2 * n] / grid,
    numbers[2 * n + 1] / grid,
  ]);
}

function territoriesOf(land, grid) {
  return land.map(([region, height, rings]) => {
    const path = new Path2D();
    for (const ring of rings) {
      let [x, y] = [0, 0];
      pairsOf(ring, grid).forEach(([right, up], step) => {
        path[step ? "lineTo" : "moveTo"]((x += right), (y += up));
      });
      path.closePath();
    }
    return { region, height, path };
  });
}

function median(values) {
  return values.sort((first, second) => first - second)[values.length >> 1];
}

class Atlas {
  constructor(canvas, { atlas, replay }, vectors) {
    Object.assign(this, { canvas, vectors, pen: canvas.getContext("2d"), rows: atlas.words });
    this.indices = new Map(this.rows.map((row, index) => [row, index]));
    this.places = atlas.places && pairsOf(atlas.places, atlas.grid);
    this.levels = atlas.levels.map((one) => ({ ...one, land: territoriesOf(one.land, atlas.grid) }));
    this.frames = [...replay, atlas].map(({ points, grid, absent = [], land }) => {
      const [given, isAbsent] = [pairsOf(points, grid).values(), new Set(absent)];
      return {
        points: this.rows.map((_, index) => (isAbsent.has(index) ? null : given.next().value)),
        land: land ? territoriesOf(land, grid) : (this.levels[0]?.land ?? []),
      };
    });
    this.moment = this.last = replay.length;
    this.spans = [0, 1].map((axis) => {
      const points = this.frames.flatMap((frame) => frame.points).filter(Boolean);
      return 2 * points.reduce((most, point) => Math.max(most, Math.abs(point[axis])), 0.05);
    });
    Object.assign(this, { zoom: 1, centre: [0, 0], marks: [], arrows: [], targets: [] });
    new ResizeObserver(() => this.draw()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.update());
  }

  /** From the map's units to the screen's. An atlas has no up, so on a tall screen it is turned. */
  get camera() {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const isTurned = !this.places && height > width;
    const [across, up] = isTurned ? [...this.spans].reverse() : this.spans;
    const fit = Math.min((width - 2 * MARGIN) / across, (height - 2 * MARGIN) / up);
    const scale = this.zoom * Math.max(1, fit);
    return new DOMMatrix()
      .translate(width / 2, height / 2)
      .rotate(isTurned ? 90 : 0)
      .scale(scale, -scale)
      .translate(-this.centre[0], -this.centre[1]);
  }

  /** Magnifies, and brings what stood at the screen's point `from` to the point `to`. */
  move(factor, from, to = from) {
    const held = this.camera.inverse().transformPoint(from);
    this.zoom = Math.min(MOST_ZOOM, Math.max(1, this.zoom * factor));
    const now = this.camera.inverse().transformPoint(to);
    const leeway = factor < 1 && this.zoom === 1 ? 0 : 0.5;
    this.centre = [held.x - now.x, held.y - now.y].map((shift, axis) => {
      const limit = leeway * this.spans[axis];
      return Math.min(limit, Math.max(-limit, this.centre[axis] + shift));
    });
    this.update();
  }

  /** Where a word stands among the `points` of a frame. One that was left out joins its nearest. */
  placeOf(row) {
    const [index, final] = [this.indices.get(row), this.frames[this.last].points];
    if (index !== undefined) return (points) => points[index];
    if (this.places) return (points) => (points === final ? this.places[row] : null);
    const near = this.vectors.nearest([{ row, weight: 1 }], ANCHORS, this.rows);
    const anchors = near.map((one) => this.indices.get(one.row));
    const weights = anchors.map((anchor, rank) => {
      // Halfway between two distant anchors is near neither.
      const gap = Math.hypot(...final[anchor].map((value, axis) => value - final[anchors[0]][axis]));
      return 2 ** -rank / (1 + (gap / 0.035) ** 2);
    });
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    const mean = (points, axis) =>
      anchors.reduce((sum, anchor, n) => sum + points[anchor][axis] * weights[n], 0) / total;
    return (points) =>
      total && anchors.every((anchor) => points[anchor]) ? [mean(points, 0), mean(points, 1)] : null;
  }

  /** Marks an answer's words, or else outlines a region: {level, region}. */
  show(answer, chosen = null) {
    const { terms = [], found = [], isPair = false } = answer ?? {};
    const [plus, minus] = [1, -1].map((sign) => terms.filter(({ weight }) => weight === sign));
    const isAnalogy = plus.length === 2 && minus.length === 1 && found.length > 0;
    const asked = [...terms, ...found.slice(0, isPair ? undefined : Number(isAnalogy))];
    const marked = [...asked.slice(0, MOST_MARKS), ...(isPair || isAnalogy ? [] : found)];
    const rows = [...new Set(marked.map(({ row }) => row))];
    const isAsked = (row) => asked.some((one) => one.row === row);
    this.marks = rows.map((row) => ({ row, isAsked: isAsked(row), place: this.placeOf(row) }));
    const arrows = isAnalogy ? [[minus[0], plus[0]], [plus[1], found[0]]] : [];
    this.arrows = arrows.map((ends) => ends.map(({ row }) => this.placeOf(row)));
    this.chosen = chosen;
    const first = this.marks[0]?.place(this.frames[this.last].points);
    if (first && !this.isVisible(this.camera.transformPoint(new DOMPoint(...first)))) {
      this.centre = [...first];
    }
    this.update();
  }

  isVisible({ x, y }) {
    return x > 0 && y > 0 && x < this.canvas.clientWidth && y < this.canvas.clientHeight;
  }

  /** The word ({row}) or the region ({level, region}) at a point of the screen. */
  targetAt({ x, y }, reach) {
    const labelled = this.targets.find(({ box }) => isInside(box, x, y));
    if (labelled) return labelled;
    const distance = (one) => Math.hypot(one.x - x, one.y - y);
    const near = this.visible.filter((one) => distance(one) < reach / (this.zoom < 3 ? 3 : 1));
    if (near.length) return near.reduce((best, one) => (distance(one) < distance(best) ? one : best));
    const place = this.camera.inverse().transformPoint({ x, y });
    this.pen.resetTransform();
    const under = this.land.find(({ path }) =>
      this.pen.isPointInPath(path, place.x, place.y, "evenodd"),
    );
    return under && { level: this.level, region: under.region };
  }

  update() {
    cancelAnimationFrame(this.request);
    this.request = requestAnimationFrame(() => this.draw());
  }

  /** Between two moments of the replay, words glide. */
  get points() {
    const [earlier, later] = [Math.floor, Math.ceil].map((f) => this.frames[f(this.moment)].points);
    const share = this.moment % 1;
    if (!share) return earlier;
    return earlier.map((from, n) => from?.map((v, axis) => v + share * (later[n][axis] - v)));
  }

  draw() {
    const { canvas, pen, camera, points } = this;
    const [width, height, ratio] = [canvas.clientWidth, canvas.clientHeight, devicePixelRatio];
    [canvas.width, canvas.height] = [Math.round(width * ratio), Math.round(height * ratio)];
    pen.scale(ratio, ratio);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    const { a, b, c, d, e, f } = camera;
    const onScreen = ([x, y]) => ({ x: a * x + c * y + e, y: b * x + d * y + f });
    const isFiner = this.zoom >= FINER_FROM && this.moment === this.last && this.levels.length > 1;
    this.level = Number(isFiner);
    this.land = (isFiner ? this.levels[1] : this.frames[Math.round(this.moment)]).land;
    Object.assign(this, { look: currentLook(), grid: new LabelGrid(width, height), targets: [] });
    this.visible = points
      .flatMap((point, index) => (point ? { ...onScreen(point), index, row: this.rows[index] } : []))
      .filter((one) => this.isVisible(one));
    const marks = this.marks
      .flatMap((mark) => (mark.place(points) ? { ...mark, ...onScreen(mark.place(points)) } : []))
      .filter((mark) => this.isVisible(mark));
    const arrows = this.arrows.map((ends) => ends.map((place) => place(points)));

    this.drawLand(camera);
    this.drawPoints();
    this.grid.claim(width - 58, 0, 52, 140, true); // The buttons.
    for (const ends of arrows) if (ends.every(Boolean)) this.drawArrow(...ends.map(onScreen));
    for (const { x, y } of marks) this.grid.claim(x - 4, y - 4, 8, 8, true);
    const named = new Set(marks.map(({ row }) => this.vectors.words[row]));
    for (const mark of marks) this.labelMark(mark);
    if (this.zoom < WORDS_FROM && this.land.length) this.nameRegions(named);
    this.labelOthers(named);
    for (const mark of marks.reverse()) this.drawDot(mark, mark.isAsked ? 4.5 : 3, this.inkOf(mark));
  }

  colourOf(level, region) {
    return this.look.series[(this.levels[level]?.colours[region] ?? 0) % this.look.series.length];
  }

  inkOf(mark) {
    return mark.isAsked ? this.look.series[1] : this.look.ink;
  }

  drawLand(camera) {
    const { pen, look, chosen, level } = this;
    for (const { region, height, path } of this.land) {
      const shape = new Path2D();
      shape.addPath(path, camera);
      pen.fillStyle = mixed(this.colourOf(level, region), look.paper, TINTS[height]);
      pen.fill(shape, "evenodd");
      if (!height && chosen?.level === level && chosen.region === region) {
        Object.assign(pen, { strokeStyle: this.colourOf(level, region), lineWidth: 2 }).stroke(shape);
      }
    }
  }

  drawPoints() {
    const strength = this.marks.length ? 0.45 : this.visible.length > 300 ? 0.65 : 0.9;
    const radius = Math.min(4, 8 / (this.visible.length + 1) ** 0.18) * (this.land.length ? 0.65 : 1);
    for (const one of this.visible) {
      this.pen.globalAlpha = strength;
      this.drawDot(one, radius, this.colourOf(0, this.levels[0]?.labels[one.index]));
    }
    this.pen.globalAlpha = 1;
  }

  drawDot({ x, y }, radius, colour) {
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.pen.fillStyle = colour;
    this.pen.fill();
  }

  drawLine(points, colour, lineWidth) {
    this.pen.beginPath();
    for (const { x, y } of points) this.pen.lineTo(x, y);
    Object.assign(this.pen, { strokeStyle: colour, lineWidth }).stroke();
  }

  drawArrow(start, end) {
    const angle = Math.atan2(end.y - start.y, end.x - start.x);
    const back = (turn, length) => ({
      x: end.x - length * Math.cos(angle + turn),
      y: end.y - length * Math.sin(angle + turn),
    });
    this.drawLine([start, end], this.look.series[1], 1.8);
    this.drawLine([back(0.35, 14), back(0, 5), back(-0.35, 14)], this.look.series[1], 1.8);
  }

  /** With a halo, so that it can be read over the points. */
  drawText(text, x, y, colour) {
    Object.assign(this.pen, { fillStyle: colour, strokeStyle: `${this.look.paper}99`, lineWidth: 3 });
    this.pen.strokeText(text, x, y);
    this.pen.fillText(text, x, y);
  }

  /** `air` is kept clear around the word, and one that stands `rings` away gets a leader. */
  label({ row, x, y }, size, colour, { gap, air = 0, rings = 0, weight = "" }) {
    const text = shortened(this.vectors.words[row]);
    this.pen.font = `${weight} ${size}px ${this.look.family}`;
    const width = this.pen.measureText(text).width;
    const box = this.grid.beside(x, y, width + 2 + air, 1.2 * size + air / 2, gap, rings);
    if (!box) return;
    const inked = { ...box, left: box.left + (box.left < x ? air : 0), width: width + 2 };
    const edge = {
      x: Math.min(Math.max(x, inked.left), inked.left + inked.width),
      y: Math.min(Math.max(y, box.top), box.top + box.height),
    };
    if (Math.hypot(edge.x - x, edge.y - y) > 1.5 * gap) {
      this.drawLine([{ x, y }, edge], this.look.muted, 0.6);
    }
    this.drawText(text, inked.left + inked.width / 2, box.top + box.height / 2, colour);
    this.targets.push({ row, box: inked });
  }

  labelMark(mark) {
    this.label(mark, mark.isAsked ? 16 : 13, this.inkOf(mark), { gap: 8, rings: 14, weight: "bold" });
  }

  /** At the middle of a region's words, or as near as there is room. The largest first. */
  nameRegions(named) {
    const { pen, look, level } = this;
    const { names, labels } = this.levels[level];
    const size = this.canvas.clientWidth < 640 ? 12 : 14;
    const members = names.map((_, region) => ({ region, own: [] }));
    for (const one of this.visible) members[labels[one.index]].own.push(one);
    pen.font = `bold ${size}px ${look.family}`;
    for (const { region, own } of members.sort((a, b) => b.own.length - a.own.length)) {
      const lines = names[region].map(shortened);
      if (own.length < 2 || !lines.length) continue;
      const width = Math.max(...lines.map((line) => pen.measureText(line).width)) + 6;
      const [x, y] = ["x", "y"].map((axis) => median(own.map((one) => one[axis])));
      const box = this.grid.around(x, y, width, 1.1 * size * lines.length + 2);
      if (!box) continue;
      const colour = mixed(look.ink, this.colourOf(level, region), 0.4);
      const ink = mixed(colour, look.paper, this.marks.length ? 0.7 : 1);
      lines.forEach((line, n) => {
        this.drawText(line, box.left + width / 2, box.top + 1 + 1.1 * size * (n + 0.5), ink);
      });
      if (this.visible.length > FEW_WORDS) names[region].forEach((word) => named.add(word));
      this.targets.push({ level, region, box });
    }
  }

  labelOthers(named) {
    const { look, visible } = this;
    const isSparse = visible.length <= FEW_WORDS;
    const isMinor = !isSparse && this.targets.some((target) => "region" in target);
    const ink = this.marks.length ? look.muted : mixed(look.ink, look.paper, isMinor ? 0.75 : 1);
    const room = isSparse ? { gap: 6, rings: 4 } : { gap: 3, air: isMinor ? 22 : 8 };
    for (const one of visible) {
      if (this.targets.length >= MOST_LABELS) break;
      if (named.has(this.vectors.words[one.row])) continue;
      this.label(one, isSparse ? 14 : isMinor ? 11 : 13, ink, room);
    }
  }
}
