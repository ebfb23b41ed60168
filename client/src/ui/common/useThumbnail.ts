// A screen may hold hundreds of pictures. Each is made only once it is in view, and a few at a time.
import { useEffect, useState, type RefObject } from "react";
import { catalog } from "../../state/catalog";
import { LARGE_PIXELS, readyThumbnailOf, SMALL_PIXELS, thumbnailOf, type Subject } from "../../world/models/thumbnail";
import { packs } from "../../world/models/packs";
import { useStore } from "./hooks";

const SLICE_MS = 25;

const jobs = new Set<() => void>();
let timer: number | undefined;

function work(): void {
  let until: number | undefined;
  for (const job of jobs) {
    jobs.delete(job);
    job();
    // The first waits for the world's frame to be finished, which is not its own time.
    until ??= performance.now() + SLICE_MS;
    if (performance.now() > until) break;
  }
  timer = jobs.size > 0 ? setTimeout(work) : undefined;
}

/** The picture for `frame` to show. It is null if there can be none, and undefined until that is known. */
export function useThumbnail(subject: Subject, frame: RefObject<Element | null>): string | null | undefined {
  const [looks, models] = [useStore(catalog)?.looks, useStore(packs)];
  // Each update of a screen brings equal subjects as new objects.
  const described = JSON.stringify(subject);
  const [made, setMade] = useState<{ described: string; picture: string | null }>();

  useEffect(() => {
    const element = frame.current;
    if (!element) return;
    const job = () => {
      observer.disconnect();
      const pixels = element.clientWidth * devicePixelRatio > SMALL_PIXELS ? LARGE_PIXELS : SMALL_PIXELS;
      setMade({ described, picture: thumbnailOf(JSON.parse(described) as Subject, pixels) ?? null });
    };
    const observer = new IntersectionObserver((entries) => {
      if (entries.at(-1)?.isIntersecting) jobs.add(job);
      else jobs.delete(job);
      timer ??= setTimeout(work);
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      jobs.delete(job);
    };
  }, [described, looks, models, frame]);

  return made?.described === described ? made.picture : readyThumbnailOf(subject, SMALL_PIXELS);
}
