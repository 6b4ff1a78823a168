"""Nim-sequences of take-and-break games by the sparse-space method (Berlekamp; Gangolli, Plambeck).

A mask sorts heaps into common and rare by the parity of `value & mask`, and perhaps of the heap
itself. Two common heaps always xor to one parity, so a value of the other parity is an option only
through a rare heap, and the short list of those settles it. Every other value is looked for among
all splits, where it nearly always turns up early. The mask affects speed and never a result.
"""

from __future__ import annotations

from array import array


class Engine:
    """Appends to `values`, of which `count` are known, until a value reaches `limit`.

    A move takes an amount in `wholes` from a heap of just that size, one in `takes` from a larger
    heap, or one in `splits` and leaves two heaps, which must differ if `unequal`. The lists are
    ascending, and `limit` is a power of two that the items of `values` can stay below.
    """

    def __init__(
        self,
        wholes: frozenset[int],
        takes: array[int],
        splits: array[int],
        unequal: bool,
        values: array[int],
        count: int,
        limit: int,
    ) -> None:
        self.wholes = wholes
        self.last_whole = max(wholes, default=-1)
        self.takes = takes
        self.splits = splits
        self.unequal = unequal
        self.values = values
        self.limit = limit
        self.top = 1  # a power of two above every value so far
        self.steps = 0
        self.seen = bytearray(limit + 8)
        self.seen_words = memoryview(self.seen).cast("q")
        self.odd = bytearray(limit + 1)  # the parity of value & mask
        self.tally = array("q", [0]) * (2 * limit)  # by value and the heap's parity
        # The values' low bytes, forwards and backwards, so that a vector can hold many splits.
        room = len(values) if len(splits) else 1
        self.forwards = bytearray(room)
        self.backwards = bytearray(room)
        self.sparse = False
        self.by_heap = self.common = self.rare = 0
        self.rare_heaps = array("i", [0])
        self.rare_values = array("i", [0])
        self.review = 0
        self.count = 0
        self._adopt(count)

    def _adopt(self, count: int) -> None:
        for heap in range(count):
            self._record(self.values[heap])

    def _record(self, value: int) -> None:
        heap = self.count
        self.values[heap] = value
        while value >= self.top:
            self.top *= 2
        if len(self.splits):
            self.tally[2 * value + (heap & 1)] += 1
            self.forwards[heap] = self.backwards[len(self.backwards) - 1 - heap] = value & 255
            if self.sparse:
                self._list_if_rare(heap)
        self.count += 1

    def _list_if_rare(self, heap: int) -> None:
        value = self.values[heap]
        if heap and self.odd[value] ^ (heap & self.by_heap) != self.common:
            self.rare_heaps[self.rare] = heap
            self.rare_values[self.rare] = value
            self.rare += 1

    def run(self, stop: int, steps: int) -> bool:
        """Go on to `stop` values, or until about `steps` are spent. False if `limit` was hit."""
        steps += self.steps
        while self.count < stop and self.steps < steps:
            full = self.sparse and self.rare == len(self.rare_heaps)
            if len(self.splits) and (full or self.count >= self.review):
                self._choose_mask()
            value = self._mex(self.count)
            if value >= self.limit:
                return False
            self._record(value)
        return True

    def _choose_mask(self) -> None:
        """The Walsh-Hadamard transform of the tally gives every mask's imbalance at once."""
        size = 2 * self.top
        spectrum = array("q", [0]) * size
        for at in range(size):
            spectrum[at] = self.tally[at]
        span = 1
        while span < size:
            for at in range(size):
                if at & span:
                    gap = spectrum[at - span] - spectrum[at]
                    spectrum[at - span] += spectrum[at]
                    spectrum[at] = gap
            span *= 2
        # The heap's parity helps only if all splits of a heap leave totals of one parity.
        mixed = 0
        for at in range(len(self.splits)):
            mixed |= (self.splits[at] ^ self.splits[0]) & 1
        # The common heaps must be those whose values the rare list settles.
        best = 0
        rare = self.count
        for at in range(2, size):
            gap = -spectrum[at] if at & self.splits[0] & 1 else spectrum[at]
            if not at & mixed and self.count + gap < 2 * rare:
                best = at
                rare = (self.count + gap) // 2
        self.review = self.count + self.count // 2 + 16
        self.steps += self.count + 16 * size
        self.sparse = best > 0 and 8 * rare < self.count
        self.rare = 0
        if not self.sparse:
            return
        self.by_heap = best & 1
        self.common = 1 ^ best & self.splits[0] & 1
        for at in range(1, self.limit + 1):
            span = at & -at
            self.odd[at] = self.odd[at ^ span] ^ ((best >> 1) & span != 0)
        self.rare_heaps = array("i", [0]) * (rare + rare // 2 + 16)
        self.rare_values = array("i", [0]) * len(self.rare_heaps)
        for at in range(self.count):
            self._list_if_rare(at)

    def _mex(self, heap: int) -> int:
        for at in range((self.top >> 3) + 1):
            self.seen_words[at] = 0
        kinds = 0
        while kinds < len(self.splits) and self.splits[kinds] + 2 <= heap:
            self._mark_rare(heap - self.splits[kinds])
            kinds += 1
        if self.unequal:
            self.seen[0] = 0  # two equal rare heaps may have marked it
        if heap <= self.last_whole and heap in self.wholes:
            self.seen[0] = 1
        at = 0
        while at < len(self.takes) and self.takes[at] < heap:
            self.seen[self.values[heap - self.takes[at]]] = 1
            at += 1
        self.steps += 20 + at
        # The parity that two common heaps cannot give; 2 if there is none.
        closed = 1 ^ (heap - self.splits[0]) & self.by_heap if self.sparse and kinds else 2
        marked = 1  # splits whose smaller heap is below this are all in `seen`
        wanted = 0
        value = 0
        while True:
            while self.seen[value]:
                value += 1
            if value == self.top or not kinds:
                return value
            if self.odd[value] == closed and value >= self.unequal:
                return value
            if not wanted:
                wanted = 33 + (self.top if self.top > 512 else self.top >> 1)
            if marked < wanted:
                for at in range(kinds):
                    self._mark_splits(heap - self.splits[at], marked, wanted)
                marked = wanted
                if self.seen[value]:
                    continue
            before = self.steps
            if not self._has_split(heap, kinds, marked, value):
                return value
            self.seen[value] = 1
            # Where values are many, long searches are a sign that marking pays better.
            if self.top > 512:
                wanted += (self.steps - before) >> 2

    def _has_split(self, heap: int, kinds: int, start: int, value: int) -> bool:
        """Kinds of split take turns, since a value may be common in one and absent from another."""
        window = 1024 if kinds > 1 else heap
        while 2 * start <= heap:
            for at in range(kinds):
                total = heap - self.splits[at]
                stop = max(min(start + window, (total - self.unequal) // 2 + 1), start)
                found = self._find(total, start, stop, value) if start < stop else stop
                self.steps += 20 + ((found - start) >> 4)
                if found < stop:
                    return True
            start += window
            window *= 2
        return False

    def _mark_rare(self, total: int) -> None:
        count = self.rare
        while count and self.rare_heaps[count - 1] >= total:
            count -= 1
        self.steps += count
        # Eight loads, then eight stores: many processors hold a load until the address of every
        # earlier store is known, and that would make the plain loop wait at each step.
        batch = [0, 0, 0, 0, 0, 0, 0, 0]
        for at in range(0, count - 7, 8):
            for lane in range(8):
                batch[lane] = (
                    self.rare_values[at + lane] ^ self.values[total - self.rare_heaps[at + lane]]
                )
            for lane in range(8):
                self.seen[batch[lane]] = 1
        for at in range(count & -8, count):
            self.seen[self.rare_values[at] ^ self.values[total - self.rare_heaps[at]]] = 1

    def _mark_splits(self, total: int, start: int, stop: int) -> None:
        stop = min(stop, (total - self.unequal) // 2 + 1)
        self.steps += max(stop - start, 0)
        batch = [0, 0, 0, 0, 0, 0, 0, 0]  # as in _mark_rare
        while start + 8 <= stop:
            for lane in range(8):
                batch[lane] = self.values[start + lane] ^ self.values[total - start - lane]
            for lane in range(8):
                self.seen[batch[lane]] = 1
            start += 8
        for small in range(start, stop):
            self.seen[self.values[small] ^ self.values[total - small]] = 1

    def _find(self, total: int, start: int, stop: int, value: int) -> int:
        """The first smaller heap in range whose split has the value, or `stop`."""
        for small in range(start, stop):
            if self.values[small] ^ self.values[total - small] == value:
                return small
        return stop
