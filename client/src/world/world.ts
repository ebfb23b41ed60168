// Runs a room inside an element: the camera, the avatars, the actors and the keys. A setting supplies all the rest.
import type { Object3D } from "three";
import { connection } from "../net/connection";
import type { Point } from "../net/protocol";
import { Cast } from "./actors/cast";
import { drawGuide } from "./actors/guide";
import { Spectacle } from "./actors/spectacle";
import { modVerbs } from "./actors/verbs";
import { Lamps } from "./lamps";
import { Sprites } from "./sprites";
import { Crowd } from "./people/crowd";
import { Figures } from "./models/figures";
import { calm } from "../state/settings";
import { listenToControls } from "./controls";
import { Effects } from "./effects";
import { Puppets } from "./people/puppets";
import { Signs } from "./signs";
import type { Frame } from "./frame";
import { Hands, type Verb } from "./hands";
import { Goal } from "./input/goal";
import { shimmerClock } from "./models/lustre";
import { Prompt } from "./prompt";
import { Stage } from "./stage";
import { Walker, type Ground } from "./walker";

const REPORT_MS = 100;

/** What every kind of room has. */
export interface Theatre {
  host: HTMLElement;
  stage: Stage;
  walker: Walker;
  hands: Hands;
  crowd: Crowd;
  figures: Figures;
  puppets: Puppets;
  effects: Effects;
  signs: Signs;
  sprites: Sprites;
  lamps: Lamps;
  cast: Cast;
  /** Takes layers into the scene, and releases them with the world. */
  show(...layers: (Object3D & { release(): void })[]): void;
  /** Runs these as the world is released. */
  finally(...stops: (() => void)[]): void;
  signal: AbortSignal;
}

export interface Scene {
  /** What the player could do here, near or far, besides mods' verbs. */
  verbs(): Verb[];
  draw(place: Point, frame: Frame): void;
}

export interface Setting {
  ground: Ground;
  open(theatre: Theatre): Scene;
}

export class World implements Theatre {
  private readonly lifetime = new AbortController();
  readonly signal = this.lifetime.signal;
  readonly figures = new Figures();
  readonly puppets = new Puppets(this.figures);
  readonly effects = new Effects();
  readonly sprites = new Sprites();
  readonly lamps = new Lamps();
  readonly signs: Signs;
  readonly cast: Cast;
  readonly stage: Stage;
  readonly walker: Walker;
  readonly hands: Hands;
  readonly crowd: Crowd;
  private readonly goal = new Goal();
  private readonly spectacle: Spectacle;
  private readonly prompt: Prompt;
  private readonly scene: Scene;
  private frameRequest = 0;
  private drawnAt = 0;

  /** Throws if the browser has no WebGL. */
  constructor(
    readonly host: HTMLElement,
    setting: Setting,
  ) {
    this.stage = new Stage(host);
    this.walker = new Walker(setting.ground);
    this.hands = new Hands(this.walker, this.stage, () => [...this.scene.verbs(), ...modVerbs(this)]);
    this.prompt = new Prompt(host);
    this.signs = new Signs(host, this.stage);
    this.crowd = new Crowd(host, this.puppets, this.sprites);
    this.cast = new Cast(this);
    this.spectacle = new Spectacle(this);
    this.show(this.figures, this.puppets, this.effects, this.sprites, this.cast, this.prompt, this.goal);
    this.finally(
      () => this.signs.release(),
      () => this.crowd.release(),
      () => this.lamps.release(),
    );
    this.scene = setting.open(this);
    this.listen();
    this.requestFrame();
  }

  show(...layers: (Object3D & { release(): void })[]): void {
    this.stage.scene.add(...layers);
    this.finally(...layers.map((layer) => () => layer.release()));
  }

  finally(...stops: (() => void)[]): void {
    for (const stop of stops) this.signal.addEventListener("abort", stop);
  }

  release(): void {
    this.lifetime.abort();
    cancelAnimationFrame(this.frameRequest);
    this.stage.release();
  }

  private listen(): void {
    listenToControls(this);
    const timer = setInterval(() => this.tick(), REPORT_MS);
    this.finally(
      () => clearInterval(timer),
      () => this.hands.close(),
      connection.on("chat", ({ from, text, channel }) => from && !channel && this.crowd.speak(from.id, text)),
    );
  }

  private tick(): void {
    this.walker.advance();
    this.walker.report();
    this.hands.work();
  }

  private requestFrame(): void {
    this.frameRequest = requestAnimationFrame((now) => {
      this.requestFrame();
      if (document.hidden || now - this.drawnAt < this.stage.quality.leastFrameMs) return;
      const seconds = now / 1000;
      this.draw({ elapsed: (now - this.drawnAt) / 1000, seconds, ambient: calm.get() ? 0 : seconds });
      this.drawnAt = now;
    });
  }

  private draw(frame: Frame): void {
    const place = this.walker.advance();
    if (!place) return;
    this.stage.follow(place, frame.elapsed, frame.seconds);
    shimmerClock.value = frame.ambient;
    this.hands.look();
    this.figures.startFrame();
    this.puppets.startFrame();
    this.sprites.startFrame();
    this.lamps.startFrame(place);
    this.scene.draw(place, frame);
    this.cast.draw(place, frame);
    this.crowd.draw(this.stage, place, frame);
    this.spectacle.draw(frame.ambient);
    this.effects.draw();
    drawGuide(this);
    this.prompt.draw(this.stage, this.hands.nearest, place, frame.ambient);
    this.goal.draw(this.walker.destination);
    this.signs.endFrame();
    this.lamps.during(() => this.stage.render());
  }
}
