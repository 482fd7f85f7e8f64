"""The sceneries of the chapters. Each has a `background` and a `world_map`."""
