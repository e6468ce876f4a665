"""The arithmetic of ocean grids: their times, depths, cells and places on a map."""
