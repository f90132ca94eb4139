import type { Scene } from '../scene/scene.ts';

/** A piece of the page that follows the scene. */
export interface Part {
  readonly element: HTMLElement;
  show(scene: Scene): void;
}

/** `true` gives an attribute with no value, and `false` none at all. */
type Attributes = Readonly<Record<string, string | number | boolean>>;
type Child = Node | string;

/** Strings become text nodes: nothing on the page is ever parsed as markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function button(attributes: Attributes, act: () => void, ...children: Child[]): HTMLElement {
  const element = el('button', { type: 'button', ...attributes }, ...children);
  element.addEventListener('click', act);
  return element;
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

function fill<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/** Leaves an unchanged text alone, or a screen reader would say it again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'boolean') element.toggleAttribute(name, value);
    else if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
  }
}

export function setVariables(element: HTMLElement | SVGElement, variables: Attributes): void {
  for (const [name, value] of Object.entries(variables)) {
    element.style.setProperty(`--${name}`, `${value}`);
  }
}

/** Calls `draw` only with a value that differs from the one before. */
export function onChange<T>(draw: (value: T) => void): (value: T) => void {
  let drawn: string | undefined;
  return (value) => {
    const key = JSON.stringify([value]);
    if (key !== drawn) draw(value);
    drawn = key;
  };
}
