"""What the network sees. No feature changes when a group is scaled, turned, mirrored or reordered.

Directions are handled as moments, z² for an axis and z⁴ for walls at right angles. A moment fades
to zero where a direction is unclear, so a square building or grid causes no jump.

Stored models name their features, so a released feature's definition must never change. Add a new
one under a new name.
"""
