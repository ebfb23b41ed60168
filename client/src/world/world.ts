// Puts the world together inside an element, and runs it.
import { connection } from "../net/connection";
import type { Events } from "../net/protocol";
import { itemName } from "../state/catalog";
import { centreOf, things } from "../state/things";
import { Crowd } from "./crowd";
import { Ghost } from "./ghost";
import { Hands } from "./hands";
import { Island } from "./island";
import { listenToKeys } from "./keys";
import { Prompt } from "./prompt";
import { Scenery } from "./scenery";
import { Stage } from "./stage";
import { Walker } from "./walker";

const REPORT_MS = 100;
// Without a graphics card every frame is paid for by the processor, which the page and its input need too.
const SOFTWARE_FRAME_MS = 45;
const WHEEL_LINE_PIXELS = 30;

export class World {
  private readonly walker = new Walker();
  private readonly hands = new Hands(this.walker);
  private readonly scenery = new Scenery();
  private readonly stage: Stage;
  private readonly island: Island;
  private readonly crowd: Crowd;
  private readonly prompt: Prompt;
  private readonly ghost: Ghost;
  private readonly lifetime = new AbortController();
  private frameRequest = 0;
  private drawnAt = 0;

  /** Throws if the browser has no WebGL. */
  constructor(host: HTMLElement, seed: number, size: number) {
    this.stage = new Stage(host);
    this.island = new Island(seed, size);
    this.prompt = new Prompt(host);
    this.crowd = new Crowd(host);
    this.ghost = new Ghost(this.stage, this.lifetime.signal);
    this.stage.scene.add(...this.layers);
    this.listen(this.lifetime.signal);
    this.requestFrame();
  }

  release(): void {
    this.lifetime.abort();
    cancelAnimationFrame(this.frameRequest);
    for (const layer of this.layers) layer.release();
    this.stage.release();
  }

  private get layers() {
    return [this.island, this.scenery, this.crowd, this.prompt, this.ghost];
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
    this.crowd.gather(player, centreOf(thing), `+${amount} ${itemName(resource)}`);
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
    this.stage.follow(place, elapsed);
    this.island.draw(this.stage);
    this.scenery.draw(this.stage, target, seconds);
    this.crowd.draw(this.stage, place, elapsed, seconds);
    this.prompt.draw(this.stage, target, seconds);
    this.ghost.draw();
    this.stage.render();
  }
}
