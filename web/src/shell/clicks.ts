/**
 * Makes a double click on a button one click. The second would add or remove twice, or press whatever has come to lie
 * under the pointer. A button that is meant to be pressed again and again has `data-repeats`.
 */
export function ignoreRepeat(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target instanceof Element)) return;
  if (!event.target.closest("button:not([data-repeats])")) return;
  event.preventDefault();
  event.stopPropagation();
}
