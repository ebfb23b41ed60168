// A ruin under the moon, for the front door of a darker game.
import { scatter } from "../../world/random";

const STARS = Array.from({ length: 70 }, (_, star) => ({
  cx: scatter(1, star) * 1600,
  cy: scatter(2, star) * 520,
  r: 1 + scatter(3, star) * 2,
}));
const FIRS = [
  [60, 700, 1.2],
  [520, 690, 0.7],
  [1090, 680, 0.7],
  [1180, 700, 1],
  [1530, 720, 1.4],
  [120, 900, 2],
  [1440, 920, 2.2],
];
const STONES = [
  [1260, 770, 1],
  [1350, 745, 0.75],
  [470, 800, 0.9],
];

const at = ([x, y, scale]: number[]) => `translate(${x} ${y}) scale(${scale})`;

function Torch({ x }: { x: number }) {
  return (
    <g transform={`translate(${x} -84)`}>
      <circle r="44" fill="#ffb454" opacity="0.14" />
      <circle r="24" fill="#ffb454" opacity="0.2" />
      <path d="M-3 6h6l-1 26h-4z" fill="#2a2140" />
      <path d="M0-18l9 17-5 9h-8l-5-9z" fill="#ffcf4d" />
    </g>
  );
}

export function Nightscape() {
  return (
    <svg className="landscape night" viewBox="0 0 1600 900" preserveAspectRatio="xMidYMax slice" aria-hidden>
      {STARS.map((star) => (
        <circle key={star.cx} {...star} fill="#f4ecff" opacity="0.7" />
      ))}
      <circle cx="1290" cy="230" r="130" fill="#f4ecff" opacity="0.07" />
      <circle cx="1290" cy="230" r="76" fill="#fff6dc" />
      <path d="M1250 200l22-12 16 18-18 18zm50 46l26-6 8 24-26 8z" fill="#eadfc4" />
      <path d="M0 600l150-130 130 70 240-150 230 170 260-120 150 70 190-130 250 190v330H0z" fill="#4b3f7d" />
      <path d="M0 660l260-50 380 60 420-30 300-20 240 40v240H0z" fill="#3a3466" />
      <g transform="translate(290 730)">
        <path
          d="M-150 0v-300h28v26h26v-26h28v120h26v-24h30v24h30v-24h30v24h22v-70l34-26 20 36 26-14V0z"
          fill="#6b6496"
        />
        <path d="M70 0v-250l34-26 20 36 26-14V0z" fill="#575182" />
        <path d="M-42 0v-78a42 42 0 0 1 84 0V0z" fill="#1b1530" />
        <path d="M-28 0v-70a28 28 0 0 1 56 0V0z" fill="#ff9d4d" opacity="0.35" />
        <path d="M-120-196v-26a11 11 0 0 1 22 0v26z" fill="#ffd970" />
        <Torch x={-76} />
        <Torch x={76} />
      </g>
      <path d="M0 740l280-20 360 30 400 10 300-40 260 30v150H0z" fill="#2f3558" />
      <path d="M250 724h80l50 76-30 100H190l80-96z" fill="#575182" />
      {STONES.map((spot) => (
        <path key={at(spot)} transform={at(spot)} d="M-24 0l2-50a22 22 0 0 1 44 0l2 50z" fill="#7d78a6" />
      ))}
      {FIRS.map((spot) => (
        <path
          key={at(spot)}
          transform={at(spot)}
          d="M-6 0v-20h-40l24-38h-14l22-36h-10L0-140l24 46h-10l22 36H22l24 38H6V0z"
          fill="#1f2645"
        />
      ))}
    </svg>
  );
}
