// A venue's About page: whole in a dialog, and a section at a time in attract mode.
import { h, type ComponentChild, type VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { usePage } from './context.ts';
import { fitTexts } from './fit.ts';
import type { AboutNode } from './protocol.ts';

const TURN_MS = 15_000;

function draw(node: AboutNode): ComponentChild {
  if (typeof node === 'string') return node;
  const { tag, attributes, children } = node;
  // The page has headings of its own, above these.
  const lowered = tag.replace(
    /^h(\d)$/,
    (_, level: string) => `h${Math.min(6, Number(level) + 2)}`,
  );
  const onLoad = tag === 'img' ? () => fitTexts(true) : undefined;
  return h(lowered, { ...attributes, onLoad }, children?.map(draw));
}

export function AboutText({ nodes }: { nodes: readonly AboutNode[] }): VNode {
  return (
    <div class="about-text" dir="auto">
      {nodes.map(draw)}
    </div>
  );
}

/** A heading begins a section, unless it follows another. */
function sectionsOf(nodes: readonly AboutNode[]): AboutNode[][] {
  const isHeading = (node?: AboutNode): boolean =>
    typeof node === 'object' && /^h\d/.test(node.tag);
  const sections: AboutNode[][] = [];
  for (const [index, node] of nodes.entries()) {
    if (index === 0 || (isHeading(node) && !isHeading(nodes[index - 1]))) sections.push([]);
    sections.at(-1)?.push(node);
  }
  return sections;
}

/** Shows the game's card and each section of the About page by turns. */
export function InTurnWithAbout({ children }: { children: VNode }): VNode {
  const sections = sectionsOf(usePage().config.about ?? []);
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurn((last) => last + 1), TURN_MS);
    return () => clearInterval(timer);
  }, []);
  useEffect(() => fitTexts(), [turn]);
  const section = turn % 2 === 1 && sections[(turn >> 1) % sections.length];
  if (!section) return children;
  return (
    <div key={turn} class="card fit" data-card="about">
      <AboutText nodes={section} />
    </div>
  );
}
