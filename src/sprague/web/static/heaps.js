// Piles to take from or merge, heaps of stones, and the moves of any other game as buttons.
import { html, image } from "./elements.js";

const MOST_STONES = 27;

const moveButton = ({ move, label }, { marked, play }) =>
  html("button", { class: marked.has(move) && "win", "aria-label": move, onclick: () => play(move) }, label);

export function mergePiles({ piles }, options) {
  let chosen = null;
  const merging = (size, other) => `merge ${[size, other].sort((a, b) => (BigInt(a) < BigInt(b) ? -1 : 1)).join(" ")}`;
  const joins = piles.map((size, index) =>
    html("button", {
      "aria-label": `merge pile ${index + 1}, of ${size}`,
      disabled: piles.length < 2 && "",
      onclick: () => {
        if (chosen !== null && chosen !== index) return options.play(merging(size, piles[chosen]));
        chosen = chosen === null ? index : null;
        relabel();
      },
    }),
  );
  const relabel = () =>
    joins.forEach((button, index) => {
      const partners = piles.filter((_, at) => at !== index && (chosen === null || at === chosen));
      button.textContent = chosen === null || chosen === index ? "Merge" : "Join";
      button.setAttribute("aria-pressed", chosen === index);
      button.classList.toggle("win", partners.some((other) => options.marked.has(merging(piles[index], other))));
    });
  relabel();
  const pile = (size, index) =>
    html(
      "div",
      { class: "pile" },
      html(
        "div",
        { class: "stones" },
        Array.from({ length: size > MOST_STONES ? 0 : size }, () => html("span", { class: "stone" })),
      ),
      html("strong", {}, size),
      moveButton({ move: `take ${size}`, label: "Take 1" }, options),
      joins[index],
    );
  return html("div", { class: "piles" }, piles.map(pile));
}

function typedMove(size, { play }) {
  const left = html("input", { "aria-label": `what to leave of ${size}`, placeholder: "or type it" });
  const submit = (event) => {
    event.preventDefault();
    play(`${size} -> ${left.value}`);
  };
  return html("form", { class: "row", onsubmit: submit }, left, html("button", {}, "Leave"));
}

export function heap({ size, stones, moves }, options) {
  const stone = (move) =>
    html("button", {
      class: options.marked.has(move) ? "stone win" : "stone",
      "aria-label": move ?? "stone",
      disabled: !move && "",
      onclick: () => options.play(move),
    });
  const others = moves.map((move) => moveButton(move, options));
  return html(
    "div",
    {},
    html("div", { class: "stones" }, stones.map(stone)),
    others.length ? html("div", { class: "row" }, html("span", { class: "title" }, "Leave"), others) : [],
    !stones.length && moves.length ? typedMove(size, options) : [],
  );
}

export function picture({ svg, name, moves }, options) {
  return html(
    "div",
    {},
    image(svg, name),
    html("div", { class: "row" }, moves.map((move) => moveButton(move, options))),
  );
}
