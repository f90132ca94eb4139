import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Scene } from '../scene/scene.ts';

const CONFETTI: Readonly<Record<string, number>> = { win: 28, perfect: 56 };
const GOLDEN_ANGLE = 137.5;

/** One burst over the board when a player wins. */
export function Confetti({ ending }: Pick<Scene, 'ending'>): VNode {
  const [count, setCount] = useState(CONFETTI[ending ?? ''] ?? 0);
  const flakes = useMemo(() => Array.from({ length: count }, flake), [count]);
  return (
    <div class="confetti" onAnimationEnd={() => setCount(0)}>
      {flakes}
    </div>
  );
}

function flake(_: unknown, index: number): VNode {
  const angle = `${index * GOLDEN_ANGLE}deg`;
  const reach = 0.25 + Math.random() * 0.8;
  return <i style={{ '--angle': angle, '--reach': reach, '--hue': (index * 47) % 360 }} />;
}
