// Turns, history and the address. The server decides what is legal and who wins.
import { circleField, frameOf } from "./circles.js";
import { html, image } from "./elements.js";
import { heap, mergePiles, picture } from "./heaps.js";

const STONES = "Click a stone to take it with those after it";
const GAMES = {
  circles: ["-100,0,90 -50,0,1 -20,0,1 100,0,90 47,0,1 23,0,1", "Remove a circle, with all the circles inside it."],
  merge: ["1 1 2", "Take one stone from a pile, or merge two piles."],
  nim: ["3 4 5", `Take any number from one heap. ${STONES}.`],
  "subtraction:1,3,4": ["10 12", `Take 1, 3 or 4 from one heap. ${STONES}.`],
  kayles: ["7 10", `Knock down one pin, or two side by side. ${STONES}, or choose the rows to leave.`],
  dawson: ["13", `Mark a cell, which blocks its neighbours. ${STONES}, or choose the rows to leave.`],
  "grundys-game": ["13", "Split a heap into two unequal heaps."],
};
const OPENING = "circles -58,0,68 -72,12,40 -84,20,13 -58,-2,11 -26,-30,16 72,24,46 76,20,26 80,16,9 48,-54,16";
const PAUSE = 450;

const $ = (id) => document.getElementById(id);
const pressed = (id) => $(id).getAttribute("aria-pressed") === "true";
const press = (id, on) => $(id).setAttribute("aria-pressed", on);

let view = null;
let history = []; // the positions before each of the player's moves
let frames = [];
let hinted = null;
let clash = [];
let fresh = true; // nobody has moved yet
let queue = Promise.resolve();
let waiting = 0;

async function ask(action, body) {
  const response = await fetch(`/_page/${action}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ position: view?.position, misere: $("misere").checked, ...body }),
  }).catch(() => {
    throw new Error("the server does not answer; is `sprague serve` still running?");
  });
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.error), { clash: answer.clash });
  return answer;
}

// Actions run one after another, so that a slow answer cannot land on a newer position.
function act(action) {
  document.body.setAttribute("aria-busy", ++waiting > 0);
  queue = queue.then(async () => {
    $("error").textContent = "";
    clash = [];
    try {
      await action();
    } catch (error) {
      $("error").textContent = `Cannot do that: ${error.message}`;
      clash = error.clash ?? [];
    }
    render();
    document.body.setAttribute("aria-busy", --waiting > 0);
  });
}

async function show(position, share = true) {
  view = await ask("view", { position, why: pressed("why") });
  hinted = null;
  $("position").value = view.position;
  const address = new URLSearchParams({ position: view.position, ...($("misere").checked && { misere: 1 }) });
  if (share) window.history.replaceState(null, "", `#${String(address).replaceAll("%2C", ",")}`);
}

function announce(yourTurn, before = "") {
  const youWin = yourTurn === $("misere").checked;
  const ending = `${yourTurn ? "You" : "The opponent"} cannot move. ${youWin ? "You win!" : "The opponent wins."}`;
  $("status").textContent = `${before}${view.over ? ending : yourTurn ? "Your move." : ""}`;
}

async function start(position, drawing = false) {
  await show(position);
  [history, fresh] = [[], true];
  frames = view.parts.map((part) => part.circles && frameOf(part.circles));
  if (view.parts[0]?.name in GAMES) $("game").value = view.parts[0].name;
  setDrawing(drawing);
}

function setDrawing(on) {
  press("draw", on);
  if (on) $("status").textContent = "Drag from a centre outwards to add a circle. Press Done to play.";
  else announce(true);
}

async function reply() {
  const move = await ask("best");
  await show(move.result);
  fresh = false;
  announce(true, `The opponent played: ${move.words}. `);
}

function play(move) {
  if (waiting) return; // the click was aimed at a position that is about to change
  act(async () => {
    const before = view.position;
    const played = await ask("move", { move });
    await show(played.result, false);
    history.push(before);
    fresh = false;
    announce(false, `You played: ${played.words}. `);
    if (view.over) return;
    render();
    await new Promise((resume) => setTimeout(resume, PAUSE));
    await reply().catch(async (error) => {
      await show(history.pop()); // or the player would move twice in a row
      announce(true);
      throw error;
    });
  });
}

function addCircle(circle) {
  act(async () => {
    await show(`${view.position} ${circle}`);
    [history, fresh] = [[], true];
  });
}

function drawPart(part, index) {
  const shown = hinted ? [hinted] : (view.why?.winning ?? []);
  const options = {
    marked: new Set(shown.filter((move) => move.part === index).map((move) => move.move)),
    play: (move) => play(`${index + 1}: ${move}`),
  };
  const value = view.why?.values[index];
  const name = part.size ? `${part.name} ${part.size}` : part.name;
  const title = html("div", { class: "title" }, value ? `${name} has the value ${value}` : name);
  if (!part.circles) {
    const body = { merge: mergePiles, heap, picture }[part.kind](part, options);
    return html("div", { class: "part" }, title, body);
  }
  // Parts shift when an earlier one splits, so a frame is found by its order among the circles.
  const order = view.parts.slice(0, index).filter((other) => other.circles).length;
  const frame = frames.filter(Boolean)[order];
  const drawing = pressed("draw");
  const field = circleField(part.circles, {
    ...options,
    ...{ frame, width: fieldWidth(), values: Boolean(value), clash: drawing ? clash : [] },
    onDraw: drawing && addCircle,
  });
  return html("div", { class: "part" }, title, field);
}

const fieldWidth = () => $("board").clientWidth - 30;

function render() {
  const hadFocus = $("board").contains(document.activeElement);
  const parts = view ? view.parts.map(drawPart) : [];
  if (clash.length && !pressed("draw")) {
    const options = { frame: frameOf(clash), width: fieldWidth(), marked: new Set(), clash };
    parts.unshift(html("div", { class: "part" }, html("div", { class: "title" }, "These two clash"), circleField([], options)));
  }
  $("board").replaceChildren(...parts);
  if (hadFocus) {
    $("board").tabIndex = -1; // so that Tab goes on from the board, not from the top of the page
    $("board").focus({ preventScroll: true });
  }
  const names = new Set(view?.parts.map((part) => part.name));
  const rules = [...names].map((name) => GAMES[name]?.[1] ?? "").join(" ");
  $("rules").textContent = `${rules} Whoever cannot move ${$("misere").checked ? "wins" : "loses"}.`;
  $("draw").textContent = pressed("draw") ? "Done" : "Draw circles";
  $("undo").disabled = !history.length;
  $("hint").disabled = !view || view.over || pressed("draw");
  $("pass").disabled = $("hint").disabled || !fresh;
  $("reasons").hidden = !view?.why;
  if (!view?.why) return;
  const { verdict, winning, trees, lines } = view.why;
  $("verdict").textContent = verdict;
  const words = winning.slice(0, 6).map((move) => `★ ${move.words}`);
  $("winning").replaceChildren(...[...words, ...(winning.length > 6 ? ["..."] : [])].map((text) => html("li", {}, text)));
  $("trees").replaceChildren(...trees.map((tree) => image(tree, "The nesting tree")));
  $("lines").textContent = lines.join("\n");
}

function openAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  $("misere").checked = address.get("misere") === "1";
  return start(address.get("position") ?? OPENING);
}

const on = (id, event, action) =>
  $(id).addEventListener(event, (happened) => {
    if (event === "submit") happened.preventDefault();
    act(action);
  });
const sample = () => start(`${$("game").value} ${GAMES[$("game").value][0]}`);

on("game", "change", sample);
on("sample", "click", sample);
on("random", "click", async () => start((await ask("random", { game: $("game").value })).position));
on("draw", "click", () => (pressed("draw") ? setDrawing(false) : start("circles", true)));
on("misere", "change", () =>
  start(view.position).catch((error) => {
    $("misere").checked = !$("misere").checked;
    throw error;
  }),
);
on("pass", "click", () => fresh && reply());
on("undo", "click", async () => {
  if (!history.length) return;
  await show(history.at(-1));
  history.pop();
  announce(true);
});
on("hint", "click", async () => {
  hinted = await ask("best");
  const lead = { win: "This wins", draw: "This holds the draw", loss: "Every move loses. Try" };
  $("status").textContent = `${lead[hinted.outcome]}: ${hinted.words}.`;
});
on("why", "click", async () => {
  view = await ask("view", { why: !pressed("why") });
  hinted = null;
  press("why", Boolean(view.why));
});
on("position-form", "submit", () => start($("position").value));
on("cases", "change", () => start($("cases").value));
on("judge-form", "submit", async () => {
  const { positions } = await ask("cases", { format: $("format").value, text: $("judge").value });
  $("cases").replaceChildren(...positions.map((value, at) => html("option", { value }, `Case ${at + 1}`)));
  $("cases").hidden = positions.length < 2;
  await start(positions[0]);
});
$("move-form").addEventListener("submit", (event) => {
  event.preventDefault();
  play($("move").value);
  $("move").value = "";
});
window.addEventListener("hashchange", () => act(openAddress));
let drawnWidth = innerWidth; // a phone's toolbar changes only the height
window.addEventListener("resize", () => {
  if (drawnWidth !== innerWidth) render();
  drawnWidth = innerWidth;
});
act(openAddress);
