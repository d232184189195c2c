// Builds elements. Strings only ever become text nodes, so users' text cannot become markup.

const byId = (id) => document.getElementById(id);
const pageData = () => JSON.parse(byId("data").textContent);

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function html(tag, attributes = {}, ...children) {
  const element = setAttributes(document.createElement(tag), attributes);
  element.append(...children);
  return element;
}

function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.append(...children);
  return setAttributes(element, attributes);
}

const pixelPair = ([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`;

// The empty first step lets a lone point show as a dot.
function polyline(points) {
  return points.map((point, i) => (i ? `L${pixelPair(point)}` : `M${pixelPair(point)}h0`)).join("");
}

// Drawings are laid out in pixels, so that text and strokes keep their size on any screen.
function drawAtEverySize(element, draw) {
  new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width > 0) draw(contentRect.width, contentRect.height);
  }).observe(element);
}
