// The picture behind the pages outside the world. Looks come with the catalog, which needs a login, so it is drawn here.

type Spot = [x: number, y: number, scale: number];

const CLOUDS: Spot[] = [
  [170, 170, 1.1],
  [560, 90, 0.6],
  [1130, 150, 0.8],
  [1450, 270, 1.2],
];
const TREES: Spot[] = [
  [70, 650, 0.8],
  [470, 660, 0.7],
  [1130, 640, 0.6],
  [1500, 640, 0.9],
  [1570, 690, 1.1],
  [110, 850, 1.6],
  [1420, 880, 1.7],
  [480, 830, 1.1],
];
const HOUSES: Spot[] = [
  [1250, 690, 1],
  [1390, 670, 0.75],
];

const at = ([x, y, scale]: Spot) => `translate(${x} ${y}) scale(${scale})`;

function Tree({ spot }: { spot: Spot }) {
  return (
    <g transform={at(spot)}>
      <ellipse rx="44" ry="9" fill="#2f7d46" opacity="0.25" />
      <path d="M-8 0l2-50h12l2 50z" fill="#a06c44" />
      <path d="M-28-36l-20-34 16-40 34-16 34 20 12 38-22 32z" fill="#4fb45c" />
      <path d="M-48-70l16-40 34-16 6 44z" fill="#7fd165" />
      <path d="M8-82l40 14-22 32h-54z" fill="#389c5b" />
    </g>
  );
}

function House({ spot }: { spot: Spot }) {
  return (
    <g transform={at(spot)}>
      <path d="M22-130h18v50H22z" fill="#b4bac9" />
      <path d="M-52 0v-66l52-48 52 48V0z" fill="#fff1d6" />
      <path d="M-70-62L0-132l70 70-12 10L0-108l-58 56z" fill="#5b93dd" />
      <path d="M-34 0v-32a14 14 0 0 1 28 0V0z" fill="#8a5a3c" />
      <path d="M12-50h24v24H12z" fill="#ffd970" stroke="#8a5a3c" strokeWidth="4" />
    </g>
  );
}

function Windmill() {
  return (
    <g transform="translate(290 700)">
      <path d="M-86 0l26-230H60L86 0z" fill="#fff1d6" />
      <path d="M26-230h34L86 0H38z" fill="#f0d9b0" />
      <path d="M-92 6l5-40H87l5 40z" fill="#b4bac9" />
      <path d="M-82-222L0-336l82 114z" fill="#f0715c" />
      <path d="M0-336l82 114H30z" fill="#d95a4a" />
      <path d="M-24 6v-56a24 24 0 0 1 48 0V6z" fill="#8a5a3c" />
      <circle cy="-130" r="15" fill="#ffd970" stroke="#8a5a3c" strokeWidth="6" />
      <g transform="translate(0 -236)">
        <g className="sails">
          {[35, 125, 215, 305].map((degrees) => (
            <g key={degrees} transform={`rotate(${degrees})`}>
              <path d="M44 0h136v50H44z" fill="#fffdf5" />
              <path d="M136 0h22v50h-22z" fill="#f0715c" />
              <path d="M44 50V0m46 0v50m90 0V0" stroke="#a06c44" strokeWidth="4" />
              <path d="M0 0h186" stroke="#8a5a3c" strokeWidth="9" strokeLinecap="round" />
            </g>
          ))}
        </g>
        <circle r="15" fill="#ffcf4d" stroke="#8a5a3c" strokeWidth="5" />
      </g>
    </g>
  );
}

export function Landscape() {
  return (
    <svg className="landscape" viewBox="0 0 1600 900" preserveAspectRatio="xMidYMax slice" aria-hidden>
      {CLOUDS.map((spot) => (
        <path
          key={at(spot)}
          transform={at(spot)}
          d="M-110 30l22-40 40-6 30-38 52 6 24 36 40 6 18 36z"
          fill="#fff"
          opacity="0.85"
        />
      ))}
      <path d="M0 600l150-130 130 70 240-150 230 170 260-120 150 70 190-130 250 190v330H0z" fill="#a9d9e8" />
      <path d="M520 390l-64 40 50 6 26 22 18-24 42 9zm830-10l-62 42 46 4 22 22 20-22 44 6z" fill="#f4fbff" />
      <path d="M0 630l260-40 380 50 420-40 300-10 240 40v270H0z" fill="#b3de68" />
      <path d="M0 720l280-50 360 60 400 10 300-50 260 30v180H0z" fill="#93d35f" />
      <path d="M0 830l420-50 460 50 420-30 300 20v80H0z" fill="#74c65a" />
      <path d="M268 704h46l40 90-20 106H200l84-100z" fill="#f0dca4" />
      <Windmill />
      {HOUSES.map((spot) => (
        <House key={at(spot)} spot={spot} />
      ))}
      {TREES.map((spot) => (
        <Tree key={at(spot)} spot={spot} />
      ))}
    </svg>
  );
}
