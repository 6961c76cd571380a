// Everything but the map: the headlines, the scores, the network, the training and the settings.
function table(rows) {
  const row = ([name, value]) =>
    element('tr', {}, element('th', { scope: 'row' }, name), element('td', {}, String(value)));
  return element('table', {}, ...rows.filter(Boolean).map(row));
}

const card = (title, ...content) =>
  element('section', { className: 'card' }, element('h2', {}, title), ...content);

function quantileRows(name, [least, median, p90, p99, most, mean]) {
  return [
    [`${name}: mean, median`, `${count(mean)} · ${count(median)}`],
    [`${name}: 90%, 99%`, `${count(p90)} · ${count(p99)}`],
    [`${name}: range`, `${count(least)} to ${count(most)}`],
  ];
}

function networkCard(network) {
  const links = [
    ['components', count(network.components)],
    ['largest component', count(network.largestComponent)],
    ['isolated nodes', count(network.isolated)],
    ...quantileRows('degree', network.degrees),
  ];
  const texts = [
    ['nodes with text', count(network.texts)],
    ['vocabulary', count(network.vocabulary)],
    ...quantileRows('words', network.textLengths),
  ];
  const rows = [
    ['nodes', count(network.nodes)],
    [network.directed ? 'directed edges' : 'edges', count(network.edges)],
    ...(network.edges ? links : []),
    ...(network.texts ? texts : []),
    network.features && ['features', count(network.features)],
  ];
  return card('Network', table(rows), network.edges && degreeChart(network.degreeHistogram));
}

function scoreCard({ title, how, values, counts, curves }) {
  const rows = [
    ...values.map(([name, share]) => [name, percent(share)]),
    ...counts.map(([name, number]) => [name, count(number)]),
  ];
  const parts = element('div', { className: 'parts' }, table(rows), ...curves.map(lineChart));
  return card(title, quiet(how), parts);
}

function trainingCard({ losses, facts }) {
  if (!losses) return card('Training', quiet('These vectors came without a record of their training.'));
  const rounded = (value) => (typeof value === 'number' ? +value.toFixed(4) : value);
  return card(
    'Training',
    losses.length === 0 && quiet('This method takes no gradient steps, so it has no loss curve.'),
    ...losses.map(lineChart),
    table(facts.map(([name, value]) => [name, rounded(value)])),
  );
}

function showFigures({ subject, network, scores, leftOut, settings, hashes }) {
  document.title = `Weft report: ${subject}`;
  byId('subject').textContent = subject;
  const headlines = [
    ['nodes', count(network.nodes)],
    network.edges && ['edges', count(network.edges)],
    network.vocabulary && ['words', count(network.vocabulary)],
    ...scores.map(({ values: [[name, share]] }) => [name === 'AUC' ? 'link AUC' : name, percent(share)]),
  ];
  const headline = ([name, value]) => element('div', {}, element('dt', {}, name), element('dd', {}, value));
  byId('headlines').append(...headlines.filter(Boolean).map(headline));
  byId('scores').append(...scores.map(scoreCard));
  byId('details').append(
    networkCard(network),
    trainingCard(report),
    card('Settings', table(settings), hashes.length && heading('SHA-256 of the inputs'), table(hashes),
      ...leftOut.flatMap(([title, why]) => [heading(`${title}: left out`), quiet(why)])),
  );
}

showFigures(report);
