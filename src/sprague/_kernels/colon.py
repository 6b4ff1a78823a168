"""Green Hackenbush on a forest, by the colon principle.

Nodes are 0 to n - 1, node n is the ground, and `order` lists children before their parents.
"""

from __future__ import annotations

from array import array


def fold(parent: array[int], order: array[int], inside: array[int]) -> None:
    """Xor each node's worth, 1 + inside[node], into its parent's entry."""
    for index in range(len(order)):
        node = order[index]
        inside[parent[node]] ^= inside[node] + 1


def hand_down(parent: array[int], order: array[int], inside: array[int], need: array[int]) -> None:
    """From need[ground], find the worth that each node must take for the forest to have it.

    A need of 0 is met by cutting the node off; -1 means that no change there can serve.
    """
    ground = len(order)
    for index in range(ground - 1, -1, -1):
        node = order[index]
        above = parent[node]
        wanted = need[above] - (above != ground)
        need[node] = -1 if wanted < 0 else wanted ^ inside[above] ^ (inside[node] + 1)
