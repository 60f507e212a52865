// A list of any length, of which only the part around the cursor is drawn.
import { button, fill, grouped, html } from "./dom.js";

const PAGEFUL = 25;

/**
 * @param {(index: number) => HTMLElement} drawItem
 * @returns {{element: HTMLElement, show: (focus: number, end: number) => void}}
 *   show() draws items before `end`, and scrolls to the one at `focus`
 */
export function windowedList(drawItem) {
  const element = html("div", "body list");

  /**
   * @param {number} first
   * @param {number} stop
   * @param {number} end
   * @param {number} focus
   */
  function draw(first, stop, end, focus) {
    first = Math.max(first, 0);
    stop = Math.min(stop, end);
    const items = Array.from({ length: Math.max(stop - first, 0) }, (_, i) => drawItem(first + i));
    fill(
      element,
      first > 0 && button("more", () => draw(first - PAGEFUL, stop, end, first), `${grouped(first)} earlier`),
      items,
      stop < end &&
        button("more", () => draw(first, stop + PAGEFUL, end, stop), `${grouped(end - stop)} later`),
    );
    const item = items[focus - first];
    const reveal = () =>
      (element.scrollTop = item.offsetTop - (element.clientHeight - item.offsetHeight) / 2);
    if (item) requestAnimationFrame(() => item.isConnected && reveal());
  }

  return { element, show: (focus, end) => draw(focus - PAGEFUL, focus + PAGEFUL, end, focus) };
}
