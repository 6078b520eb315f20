import { useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { ROW_HEIGHT } from "./model";

/** Browsers cut off taller elements, the more so on a dense screen. */
const TALLEST = 8_000_000;
/** Near either end the scrollbar keeps to scale, so that the first and last rows are always in reach. */
const TRUE_SCALE = 100_000;
/** A longer move than this is a drag of the scrollbar. */
const JUMP = 4000;
const OVERSCAN = 8;

/** Maps a position in a range onto a range of another length, stretching only the middle. */
function rescale(position: number, from: number, to: number): number {
  if (from === to || position <= TRUE_SCALE) return position;
  if (position >= from - TRUE_SCALE) return to - (from - position);
  return TRUE_SCALE + Math.round(((position - TRUE_SCALE) * (to - 2 * TRUE_SCALE)) / (from - 2 * TRUE_SCALE));
}

/**
 * The rows in view. When they are taller than an element can be, they are drawn `shift` pixels above their true place:
 * the wheel and the keys still move row by row, and a drag of the scrollbar moves in proportion.
 */
export function useRowWindow(scroller: HTMLElement | null, rowCount: number, headerHeight: number) {
  const [view, setView] = useState({ top: 0, shift: 0 });
  const [frameHeight, setFrameHeight] = useState(0);
  const latest = useRef(view);
  const visibleHeight = Math.max(0, frameHeight - headerHeight);
  const height = Math.min(rowCount * ROW_HEIGHT, TALLEST);
  const range = height - visibleHeight;
  const trueRange = rowCount * ROW_HEIGHT - visibleHeight;

  useLayoutEffect(() => {
    if (!scroller) return;
    const observer = new ResizeObserver(() => setFrameHeight(scroller.clientHeight));
    observer.observe(scroller);
    return () => observer.disconnect();
  }, [scroller]);

  function show(top: number, trueTop: number) {
    latest.current = { top, shift: trueTop - top };
    flushSync(() => setView(latest.current));
  }

  function scrollTo(trueTop: number) {
    if (!scroller) return;
    scroller.scrollTo({ top: rescale(trueTop, trueRange, range) });
    show(scroller.scrollTop, range === trueRange ? scroller.scrollTop : trueTop);
  }

  const shift = Math.min(view.shift, trueRange - range);
  const trueTop = Math.max(0, Math.min(view.top + shift, trueRange));
  return {
    height,
    first: Math.max(0, Math.floor(trueTop / ROW_HEIGHT) - OVERSCAN),
    last: Math.min(rowCount - 1, Math.ceil((trueTop + visibleHeight) / ROW_HEIGHT) + OVERSCAN),
    pageRows: Math.max(1, Math.floor(visibleHeight / ROW_HEIGHT) - 1),
    topOf: (row: number) => row * ROW_HEIGHT - shift,
    reveal: (row: number) => {
      const top = row * ROW_HEIGHT;
      if (top < trueTop) scrollTo(top);
      else if (top + ROW_HEIGHT > trueTop + visibleHeight) scrollTo(top + ROW_HEIGHT - visibleHeight);
    },
    onScroll: () => {
      const top = scroller?.scrollTop ?? 0;
      if (top === latest.current.top) return;
      const jumped = Math.abs(top - latest.current.top) > JUMP || top <= 0 || top >= range;
      show(top, jumped ? rescale(top, range, trueRange) : top + latest.current.shift);
    },
    /** Puts the scrollbar back in proportion, without moving the rows. */
    onScrollEnd: () => {
      const { top, shift } = latest.current;
      if (Math.abs(rescale(top + shift, trueRange, range) - top) > 1) scrollTo(top + shift);
    },
  };
}
