// The data, and the only ways in which it reaches the page: as text nodes and property values.
const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId('data').textContent);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const quiet = (text) => element('p', { className: 'quiet' }, text);
const heading = (text) => element('h3', {}, text);
const count = (number) => number.toLocaleString('en', { maximumFractionDigits: 1 });
const percent = (share) => (Number.isFinite(share) ? (100 * share).toFixed(1) : '–');
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
const cssColour = (rgb) => `#${rgb.toString(16).padStart(6, '0')}`;
