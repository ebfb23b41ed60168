// Puts the world together inside an element, and runs it.
import type { Object3D } from "three";
import { connection } from "../net/connection";
import type { Events } from "../net/protocol";
import { itemName } from "../state/catalog";
import { language } from "../state/language";
import { colony } from "../state/room";
import { centreOf, things } from "../state/things";
import { Crowd } from "./crowd";
import { Figures } from "./figures";
import { Ghost } from "./ghost";
import { Guests } from "./guests";
import { Hands } from "./hands";
import { Horde } from "./horde";
import { Inspector } from "./inspector";
import { Island } from "./island";
import { listenToKeys } from "./keys";
import { shimmerClock } from "./lustre";
import { Paver } from "./paver";
import { Pointer } from "./pointer";
import { Prompt } from "./prompt";
import { Puppets } from "./puppets";
import { Roads } from "./roads";
import { Scenery } from "./scenery";
import { Snowfall } from "./snowfall";
import { Stage } from "./stage";
import { Townsfolk } from "./townsfolk";
import { Walker } from "./walker";
import { Wrecker } from "./wrecker";

const REPORT_MS = 100;
// Without a graphics card every frame is paid for by the processor, which the page and its input need too.
const SOFTWARE_FRAME_MS = 45;
const WHEEL_LINE_PIXELS = 30;

export class World {
  private readonly walker = new Walker();
  private readonly hands = new Hands(this.walker);
  private readonly scenery = new Scenery();
  private readonly roads = new Roads();
  private readonly snowfall = new Snowfall();
  private readonly puppets = new Puppets();
  private readonly figures = new Figures();
  private readonly guests: Guests;
  private readonly stage: Stage;
  private readonly island: Island;
  private readonly crowd: Crowd;
  private readonly prompt: Prompt;
  private readonly townsfolk: Townsfolk;
  private readonly horde: Horde;
  private readonly inspector: Inspector;
  private readonly pointer: Pointer;
  private readonly layers: (Object3D & { release(): void })[];
  private readonly lifetime = new AbortController();
  private frameRequest = 0;
  private drawnAt = 0;

  /** Throws if the browser has no WebGL. */
  constructor(host: HTMLElement, seed: number, size: number) {
    this.stage = new Stage(host);
    this.island = new Island(seed, size);
    this.townsfolk = new Townsfolk(host, this.puppets);
    this.guests = new Guests(host, this.puppets);
    this.horde = new Horde(host);
    this.prompt = new Prompt(host);
    this.crowd = new Crowd(host, this.figures);
    this.inspector = new Inspector(this.stage, this.scenery, this.townsfolk, this.guests);
    const tools = { ghost: new Ghost(this.stage), paver: new Paver(), wrecker: new Wrecker(this.stage, this.scenery) };
    this.pointer = new Pointer(this.stage, { ...tools, inspector: this.inspector }, this.lifetime.signal);
    const land = [this.island, this.roads, this.scenery, this.snowfall];
    this.layers = [...land, this.puppets, this.figures, this.horde, this.crowd, this.prompt, ...Object.values(tools)];
    this.stage.scene.add(...this.layers);
    this.listen(this.lifetime.signal);
    this.requestFrame();
  }

  release(): void {
    this.lifetime.abort();
    cancelAnimationFrame(this.frameRequest);
    for (const layer of [...this.layers, this.townsfolk, this.guests]) layer.release();
    this.stage.release();
  }

  private listen(signal: AbortSignal): void {
    listenToKeys(
      { steer: (direction, at) => this.walker.steer(direction, at), use: (held) => this.hands.setHeld(held) },
      signal,
    );
    this.stage.canvas.addEventListener(
      "wheel",
      ({ deltaY, deltaMode }) => this.stage.zoom(deltaMode ? deltaY * WHEEL_LINE_PIXELS : deltaY),
      { signal, passive: true },
    );
    const timer = setInterval(() => this.tick(), REPORT_MS);
    const stops = [
      () => clearInterval(timer),
      () => this.hands.setHeld(false),
      connection.on("chat", ({ from, text }) => from && this.crowd.speak(from.id, text)),
      connection.on("colony.gathered", (event) => this.showGathering(event)),
      connection.on("colony.struck", (event) => this.showStrike(event)),
    ];
    for (const stop of stops) signal.addEventListener("abort", stop);
  }

  private tick(): void {
    this.walker.advance();
    this.walker.report();
    this.hands.work();
  }

  private showGathering({ player, node, resource, amount }: Events["colony.gathered"]): void {
    const thing = things.get().find(({ type, id }) => type === "node" && id === node);
    if (!thing) return;
    this.scenery.wobble(thing, performance.now() / 1000);
    this.crowd.swing(player, centreOf(thing), `+${amount} ${itemName(resource)}`);
  }

  private showStrike({ player, goblin, damage }: Events["colony.struck"]): void {
    const place = this.horde.strike(goblin, damage, this.crowd.placeOf(player));
    if (place) this.crowd.swing(player, place);
  }

  private foePrompt() {
    const foe = this.hands.foe();
    const place = foe && this.horde.placeOf(foe.id);
    const label = language.get().words.battle.strike;
    return place && { x: place.x - 0.5, y: place.y - 0.5, width: 1, height: 1, label };
  }

  private requestFrame(): void {
    this.frameRequest = requestAnimationFrame((now) => {
      this.requestFrame();
      if (!this.stage.accelerated && now - this.drawnAt < SOFTWARE_FRAME_MS) return;
      this.draw((now - this.drawnAt) / 1000, now / 1000);
      this.drawnAt = now;
    });
  }

  private draw(elapsed: number, seconds: number): void {
    const place = this.walker.advance();
    if (!place) return;
    const target = this.hands.target();
    const winter = !!colony.get()?.winter;
    this.stage.follow(place, elapsed);
    this.stage.lightFor(winter);
    this.pointer.preview();
    this.island.draw(this.stage, winter);
    this.roads.draw(this.stage);
    this.scenery.draw(this.stage, [target, this.inspector.building], seconds);
    this.snowfall.draw(place, winter, seconds);
    shimmerClock.value = seconds;
    this.puppets.startFrame();
    this.figures.startFrame();
    this.guests.draw(this.stage, place, elapsed, seconds);
    this.townsfolk.draw(this.stage, place, this.inspector.colonist, elapsed, seconds);
    this.horde.draw(this.stage, elapsed);
    this.crowd.draw(this.stage, place, elapsed, seconds);
    this.prompt.draw(this.stage, target ?? this.foePrompt(), seconds);
    this.stage.render();
  }
}
