// The field of circles: clicking, hovering, and drawing by dragging.
import { svg } from "./elements.js";

const MARGIN = 22;
const MOST_LABELS = 400;

// The rectangle to show. It is kept for a whole game, so that circles stay where they are.
export function frameOf(circles) {
  if (!circles.length) return { left: -130, right: 130, bottom: -85, top: 85 };
  const edge = (pick, of) => circles.map(of).reduce((a, b) => pick(a, b));
  return {
    left: edge(Math.min, (c) => c.x - c.r),
    right: edge(Math.max, (c) => c.x + c.r),
    bottom: edge(Math.min, (c) => c.y - c.r),
    top: edge(Math.max, (c) => c.y + c.r),
  };
}

export function circleField(circles, { frame, width, values, marked, play, onDraw, clash }) {
  const across = frame.right - frame.left || 1;
  const up = frame.top - frame.bottom || 1;
  const scale = Math.min((width - 2 * MARGIN) / across, 400 / up);
  const height = Math.max(up * scale + 2 * MARGIN, 240);
  const middle = { x: (frame.left + frame.right) / 2, y: (frame.bottom + frame.top) / 2 };
  const smallest = circles.length > MOST_LABELS ? 1 : 6; // a dot must still be easy to hit
  const place = (c) => ({
    cx: width / 2 + (c.x - middle.x) * scale,
    cy: height / 2 - (c.y - middle.y) * scale,
    r: Math.max(c.r * scale, smallest),
  });

  // Circles come in preorder: what one holds is the deeper run that follows it.
  const preview = (index, going) => {
    let at = index;
    do discs[at++].classList.toggle("going", going);
    while (circles[at]?.depth > circles[index].depth);
  };
  const playable = (circle, index) => ({
    tabindex: 0,
    role: "button",
    "aria-label": `remove the circle ${circle.move}`,
    onclick: () => play(circle.move),
    onkeydown: (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      play(circle.move);
    },
    onpointerenter: () => preview(index, true),
    onpointerleave: () => preview(index, false),
    onfocus: () => preview(index, true),
    onblur: () => preview(index, false),
  });
  const discs = circles.map((circle, index) =>
    svg("circle", {
      ...place(circle),
      ...(onDraw ? {} : playable(circle, index)),
      class: marked.has(circle.move) && "win",
    }),
  );

  const labels = [];
  const taken = [];
  for (const [index, circle] of circles.entries()) {
    const wins = marked.has(circle.move);
    const words = (wins ? "★" : "") + (values ? circle.value : "");
    const { cx, cy, r } = place(circle);
    if (!words || taken.length > MOST_LABELS) continue;
    if (r < 9 && circles.length > MOST_LABELS && !wins) continue;
    const holds = circles[index + 1]?.depth > circle.depth;
    const y = r < 9 ? cy - r - 9 : holds ? cy - r : cy;
    if (taken.some(([u, v]) => Math.abs(u - cx) < 9 * words.length && Math.abs(v - y) < 13)) continue;
    taken.push([cx, y]);
    labels.push(svg("text", { x: cx, y, class: wins && "win" }, words));
  }

  const deep = circles.some((circle) => circle.depth > 10);
  const field = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, class: `field${onDraw ? " drawing" : ""}${deep ? " deep" : ""}` },
    discs,
    clash.map((circle) => svg("circle", { ...place(circle), class: "clash" })),
    labels,
  );
  if (onDraw) allowDrawing(field, { width, height, middle, scale, place }, onDraw);
  return field;
}

function allowDrawing(field, { width, height, middle, scale, place }, onDraw) {
  const digits = Math.min(Math.max(Math.ceil(Math.log10(scale / 4)), 0), 20);
  const round = (number) => Number(number.toFixed(digits));
  const point = (event) => {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(field.getScreenCTM().inverse());
    return {
      x: round(middle.x + (at.x - width / 2) / scale),
      y: round(middle.y - (at.y - height / 2) / scale),
    };
  };
  let circle, sketch;
  const stretch = (event) => {
    if (!circle) return;
    const { x, y } = point(event);
    circle.r = round(Math.hypot(x - circle.x, y - circle.y));
    for (const [name, value] of Object.entries(place(circle))) sketch.setAttribute(name, value);
  };
  const finish = (keep) => {
    if (!circle) return;
    sketch.remove();
    if (keep && circle.r * scale >= 3) onDraw(`${circle.x},${circle.y},${circle.r}`);
    circle = null;
  };
  field.addEventListener("pointerdown", (event) => {
    finish(false);
    field.setPointerCapture(event.pointerId);
    circle = { ...point(event), r: 0 };
    sketch = field.appendChild(svg("circle", { class: "going" }));
    stretch(event);
  });
  field.addEventListener("pointermove", stretch);
  field.addEventListener("pointerup", () => finish(true));
  field.addEventListener("pointercancel", () => finish(false));
}
