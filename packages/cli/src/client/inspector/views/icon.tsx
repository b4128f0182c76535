const circle = (x: number, y: number, radius: number): string =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

/** Outlines on a grid of 20 by 20. */
const PATHS = {
  play: 'M6 4v12l10-6z',
  pause: 'M7 4.5v11M13 4.5v11',
  step: 'M5 4.5v11l7.5-5.5zM15.5 4.5v11',
  restart: 'M4.2 8A6.2 6.2 0 1 1 4 11.5M3.8 3.8V8H8',
  record: circle(10, 10, 5),
  stop: 'M5.5 5.5h9v9h-9z',
  download: 'M10 3.5v9M6 9l4 4 4-4M4 16.5h12',
  share:
    'M8 12l4-4M9 5.5l.8-.8a3.9 3.9 0 0 1 5.5 5.5l-.8.8M11 14.5l-.8.8a3.9 3.9 0 0 1-5.5-5.5l.8-.8',
  grid: 'M3.5 3.5h5v5h-5zM11.5 3.5h5v5h-5zM3.5 11.5h5v5h-5zM11.5 11.5h5v5h-5z',
  hitArea: `M3.5 7V3.5H7M13 3.5h3.5V7M16.5 13v3.5H13M7 16.5H3.5V13${circle(10, 10, 1.5)}`,
  collider: 'M10 2.5l6.5 3.7v7.6L10 17.5l-6.5-3.7V6.2zM3.5 6.2L10 10l6.5-3.8M10 10v7.5',
  fingers: circle(6, 13.5, 3) + circle(14, 6.5, 3),
  tilt: 'M9 2.5l7.5 3L11.5 17.5l-7.5-3zM8 13.5l1 .4',
  sun: `${circle(10, 10, 3.2)}M10 2v1.5M10 16.5V18M2 10h1.5M16.5 10H18M4.3 4.3l1.1 1.1M14.6 14.6l1.1 1.1M4.3 15.7l1.1-1.1M14.6 5.4l1.1-1.1`,
  moon: 'M16.5 11.8A6.9 6.9 0 1 1 8.2 3.5a6.2 6.2 0 0 0 8.3 8.3z',
  close: 'M5 5l10 10M15 5L5 15',
  plus: 'M10 4.5v11M4.5 10h11',
  trash: 'M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6',
  clear: `${circle(10, 10, 6.5)}M5.5 14.5l9-9`,
  chevron: 'M8 5.5l4.5 4.5L8 14.5',
  alert: `${circle(10, 10, 7.2)}M10 6.2v4.3M10 13.6v.1`,
  shield: 'M10 2.5l6.2 2.3v4.7c0 3.8-2.5 6.5-6.2 8-3.7-1.5-6.2-4.2-6.2-8V4.8z',
  pointer: 'M4.5 3.5l12 5.2-5.2 2-2.2 5.5z',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
