// What surrounds the map: the legend, the search, and the panel of a chosen node.
const LISTED_MATCHES = 50;
const LISTED_GROUPS = 500;

const map = report.map;
const points = new Points(map.places);
const sampled = points.count < report.network.nodes;
const state = { colouring: map.colourings[0], group: -1, matches: null, point: -1 };
const view = new View(points, choose, showTip);
let searchable = null;

const folded = (text) => text.normalize('NFKC').toLowerCase();
const groupOf = (point, colouring = state.colouring) => colouring.groups[colouring.ofPoint[point]];
const colourOf = (point) => cssColour(groupOf(point)[1]);

function row(rgb, properties, ...content) {
  const swatch = element('i', {});
  swatch.style.background = cssColour(rgb);
  return element('button', { className: 'row', ...properties }, swatch, ...content);
}

function nodeList(id, listed) {
  const nodeRow = (point) =>
    row(groupOf(point)[1], { title: map.texts[point], onclick: () => choose(point, true) },
      element('b', {}, map.ids[point]), element('span', {}, map.texts[point] || groupOf(point)[0]));
  return element('div', { id }, ...listed.map(nodeRow));
}

function showTip(point, x, y) {
  const tip = byId('tip');
  tip.hidden = point < 0;
  view.marks.classList.toggle('over', point >= 0);
  if (point < 0) return;
  tip.replaceChildren(
    element('b', {}, map.ids[point]), ` · ${groupOf(point)[0]}`,
    element('p', {}, map.texts[point].slice(0, 110)));
  tip.style.left = `${Math.max(4, Math.min(x + 14, view.width - tip.offsetWidth - 4))}px`;
  tip.style.top = `${y + 16 + tip.offsetHeight > view.height ? y - 12 - tip.offsetHeight : y + 16}px`;
}

function nodePanel(point) {
  const [links, nearest, degree] = [map.links[point], map.nearest[point], map.degrees[point]];
  const labels = map.labels?.[point].map((label) => map.classes[label]) ?? [];
  const linked = links.length < degree ? `${links.length} of ${count(degree)}` : degree;
  return [
    element('h2', { id: 'node', dir: 'auto' }, map.ids[point]),
    labels.length && quiet(`Label: ${labels.join(', ')}`),
    quiet(`Community: ${groupOf(point, map.colourings.at(-1))[0]}`),
    element('p', { id: 'text', dir: 'auto' }, map.texts[point]),
    heading(sampled ? 'Nearest in the sample, by cosine' : 'Nearest, by cosine'),
    nearest.length ? nodeList('nearest', nearest) : quiet('None.'),
    report.network.edges && heading(`Linked (${linked})`),
    nodeList('links', links),
  ];
}

function panelContent({ point, matches, group, colouring }) {
  if (point >= 0) return nodePanel(point);
  if (matches) {
    const found = `${count(matches.length)} found${sampled ? ' in the sample' : ''}`;
    const cut = matches.length > LISTED_MATCHES ? `; the first ${LISTED_MATCHES}` : '';
    return [heading(found + cut), nodeList('matches', matches.slice(0, LISTED_MATCHES))];
  }
  const keywords = colouring.groups[group]?.[3] ?? [];
  return keywords.length ? [heading('Keywords'), element('p', {}, keywords.join(', '))] : [];
}

function showPanel() {
  const { point } = state;
  byId('panel').replaceChildren(...panelContent(state).filter(Boolean));
  byId('panel').scrollTop = 0;
  view.chosen = point < 0 ? null : { point, links: map.links[point], nearest: map.nearest[point], colourOf };
  view.redraw();
}

function choose(point, reveal) {
  state.point = point;
  if (reveal) view.reveal(point);
  showPanel();
}

function recolour() {
  const { colouring, group, matches } = state;
  const lit = new Uint8Array(points.count).fill(matches ? 0 : 1);
  matches?.forEach((point) => (lit[point] = 1));
  points.colour(
    (point) => groupOf(point)[1],
    (point) => lit[point] && (group < 0 || colouring.ofPoint[point] === group));
  showPanel();
}

function press(parent, pressed) {
  parent.querySelectorAll('button').forEach((button, i) => button.setAttribute('aria-pressed', i === pressed));
}

function colourBy(index) {
  Object.assign(state, { colouring: map.colourings[index], group: -1 });
  const { by, groups } = state.colouring;
  const groupRow = ([name, rgb, size, keywords], group) => {
    const onclick = () => {
      state.group = state.group === group ? -1 : group;
      press(byId('legend'), state.group);
      recolour();
    };
    return row(rgb, { title: keywords.join(', ') || name, onclick },
      element('span', {}, name), element('small', {}, count(size)));
  };
  const more = groups.length > LISTED_GROUPS ? [quiet(`and ${count(groups.length - LISTED_GROUPS)} more`)] : [];
  byId('legend').replaceChildren(
    heading(by === 'label' ? 'Labels' : 'Communities'), ...groups.slice(0, LISTED_GROUPS).map(groupRow), ...more);
  press(byId('colourings'), index);
  recolour();
}

/** The points whose id and text hold every word. One whose id is the query comes first. */
function find(query) {
  searchable ??= map.ids.map((id, point) => folded(`${id}\n${map.texts[point]}`));
  const words = query.split(/\s+/);
  const [exact, others] = [[], []];
  searchable.forEach((text, point) => {
    if (words.every((word) => text.includes(word))) (text.startsWith(`${query}\n`) ? exact : others).push(point);
  });
  return exact.concat(others);
}

byId('search').oninput = (event) => {
  const query = folded(event.target.value).trim();
  Object.assign(state, { matches: query ? find(query) : null, point: -1 });
  recolour();
};
byId('search').onkeydown = (event) => {
  if (event.key === 'Enter' && state.matches?.length) choose(state.matches[0], true);
};
byId('colourings').append(
  ...map.colourings.map(({ by }, index) => element('button', { onclick: () => colourBy(index) }, `By ${by}`)));
const shown = sampled ? `a random sample of ${count(points.count)} of the ${count(report.network.nodes)}` : 'all';
byId('caption').textContent = `t-SNE of ${shown} nodes. Scroll to zoom, drag to move, click a point.`;
colourBy(0);
