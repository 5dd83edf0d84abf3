"""What elements do: charged moves, surfaces on the floor, reactions, and shots that meet."""
