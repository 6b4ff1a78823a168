// Elements are built, never parsed from text, so what users type stays text.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false) node.setAttribute(name, value);
  }
  for (const child of children.flat()) node.append(child);
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

// As an image, a picture can run no script.
export const image = (markup, alt) => html("img", { src: `data:image/svg+xml,${encodeURIComponent(markup)}`, alt });

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
