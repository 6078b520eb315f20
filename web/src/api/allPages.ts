const LIMIT = 1000;

/** The whole of a list that is short enough to hold. */
export async function allPages<T>(
  fetchPage: (range: { offset: number; limit: number }) => Promise<{ items: T[]; total: number }>,
): Promise<T[]> {
  const all: T[] = [];
  for (;;) {
    const { items, total } = await fetchPage({ offset: all.length, limit: LIMIT });
    all.push(...items);
    if (all.length >= total || items.length === 0) return all;
  }
}
