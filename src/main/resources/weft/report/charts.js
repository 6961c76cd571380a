// Small charts, as SVG.
const PLOT = { left: 46, right: 306, top: 8, bottom: 138 };

const tickText = (value) =>
  value.toLocaleString('en', { notation: 'compact', maximumSignificantDigits: 4 });
const chartText = (x, y, anchor, text, more) =>
  shape('text', { x, y, 'text-anchor': anchor, ...more }, text);

/** Round ticks that cover the values, and the place of a value between `from` and `to`. */
function axis(values, from, to) {
  const least = Math.min(...values);
  const span = Math.max(...values) - least || Math.abs(least) || 1;
  const power = 10 ** Math.floor(Math.log10(span / 5));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power * 5.001 >= span);
  const first = Math.floor(least / step + 1e-6);
  const steps = Math.max(1, Math.ceil((least + span) / step - 1e-6) - first);
  return {
    ticks: Array.from({ length: steps + 1 }, (_, i) => (first + i) * step),
    place: (value) => from + ((value / step - first) / steps) * (to - from),
  };
}

function chart(name, xLabel, yLabel, y, marks) {
  const grid = y.ticks.flatMap((tick) => [
    shape('line', { x1: PLOT.left, x2: PLOT.right, y1: y.place(tick), y2: y.place(tick) }),
    chartText(PLOT.left - 5, y.place(tick) + 3, 'end', tickText(tick)),
  ]);
  const titles = [
    chartText((PLOT.left + PLOT.right) / 2, PLOT.bottom + 28, 'middle', xLabel),
    chartText(-(PLOT.top + PLOT.bottom) / 2, 9, 'middle', yLabel, { transform: 'rotate(-90)' }),
  ];
  const frame = { class: 'chart', viewBox: '0 0 320 172', role: 'img', 'aria-label': name };
  return element('figure', {}, heading(name), shape('svg', frame, ...grid, ...titles, ...marks));
}

function lineChart(curve) {
  const pairs = curve.x.map((x, i) => [x, curve.y[i]]).filter((xy) => xy.every(Number.isFinite));
  if (pairs.length === 0) return null;
  const xs = pairs.map((pair) => pair[0]);
  // Ranks, as in precision at k, rise by factors.
  const byFactors = xs.length > 2 && xs[0] > 0 && xs.at(-1) > 20 * xs[xs.length >> 1];
  const along = byFactors ? Math.log10 : (value) => value;
  const x = axis(xs.map(along), PLOT.left, PLOT.right);
  const y = axis(pairs.map((pair) => pair[1]), PLOT.bottom, PLOT.top);
  const places = pairs.map((pair) => [x.place(along(pair[0])), y.place(pair[1])]);
  const ticks = x.ticks.filter((tick) => !byFactors || Number.isInteger(tick));
  return chart(curve.name, curve.xLabel, curve.yLabel, y, [
    ...ticks.map((tick) =>
      chartText(x.place(tick), PLOT.bottom + 14, 'middle', tickText(byFactors ? 10 ** tick : tick))),
    shape('polyline', { points: places.join(' ') }),
    ...(places.length > 12 ? [] : places.map(([cx, cy]) => shape('circle', { cx, cy, r: 2.5 }))),
  ]);
}

/** The bins hold the degrees 0, 1, 2 to 3, 4 to 7 and so on. */
function degreeChart(bins) {
  const y = axis([0, ...bins], PLOT.bottom, PLOT.top);
  const width = (PLOT.right - PLOT.left) / bins.length;
  const marks = bins.flatMap((nodes, bin) => {
    const x = PLOT.left + bin * width;
    const box = { x: x + 1, y: y.place(nodes), width: width - 2, height: PLOT.bottom - y.place(nodes) };
    const bar = shape('rect', box, shape('title', {}, `${count(nodes)} nodes`));
    const least = count(Math.floor(2 ** (bin - 1)));
    const named = bin % Math.ceil(bins.length / 9) === 0;
    return named ? [bar, chartText(x + width / 2, PLOT.bottom + 14, 'middle', least)] : [bar];
  });
  return chart('degrees', 'least degree of the bin', 'nodes', y, marks);
}
