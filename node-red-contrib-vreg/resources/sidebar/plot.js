// A small plot of a number's recent values.

const WIDTH = 56;
const HEIGHT = 16;
const MARGIN = 2;

/** @param {string} tag */
const shape = (tag) => $(document.createElementNS('http://www.w3.org/2000/svg', tag));

export class Plot {
  #title = shape('title');
  #line = shape('path');
  #last = shape('path').addClass('vreg-plot-last');

  root = shape('svg')
    .attr({ class: 'vreg-plot', role: 'img', width: WIDTH, height: HEIGHT })
    .append(this.#title, this.#line, this.#last);

  /** @param {(number | null)[]} values Oldest first. One that is no number is a gap. */
  update(values) {
    const numbers = values.filter((value) => value !== null);
    this.root.css('display', numbers.length > 0 ? '' : 'none');
    if (numbers.length === 0) return;
    const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
    // In halves, since the span between two doubles may be too large for one.
    const share = (/** @type {number} */ value) =>
      high / 2 === low / 2 ? 0.5 : (value / 2 - low / 2) / (high / 2 - low / 2);
    const points = values.map((value, index) => {
      if (value === null) return '';
      const x = values.length > 1 ? index / (values.length - 1) : 1;
      const y = 1 - share(value);
      return [x * (WIDTH - 2 * MARGIN), y * (HEIGHT - 2 * MARGIN)]
        .map((place) => (MARGIN + place).toFixed(1))
        .join();
    });
    const steps = points.map((point, index) =>
      point ? (points[index - 1] ? `L${point}` : `M${point}h0`) : '',
    );
    this.#line.attr('d', steps.join(''));
    this.#last.attr('d', points.at(-1) ? `M${points.at(-1)}h0` : '');
    const many = `The last ${values.length} values: ${low === high ? low : `${low} to ${high}`}`;
    this.#title.text(values.length > 1 ? many : 'One value so far');
  }
}
