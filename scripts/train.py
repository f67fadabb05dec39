#!/usr/bin/env python3
"""Render, train and export the models. Run it again to go on after an interruption."""

import argparse
import sys
from pathlib import Path

from companion.errors import CompanionError
from companion.resources import shipped
from companion.training import finder, inspector, loot_net, pictures, place_net, reader
from companion.training.loop import make_model

# The inspector and the place network learn from the outlines of the finder that is installed, and the
# weights for matching loot are fitted on what the installed loot network cuts out.
RECIPES = {
    model.RECIPE.name: model.RECIPE for model in (finder, inspector, place_net, reader, loot_net, pictures)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=RECIPES, action="append", help="train this model, not all")
    parser.add_argument("--work", type=Path, required=True, help="folder for renders and checkpoints")
    parser.add_argument("--models", type=Path, default=shipped("models"), help="folder for the ONNX files")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", "--threads", type=int, default=1, help="CPU cores to use")
    options = parser.parse_args()
    try:
        for name in options.only or RECIPES:
            make_model(RECIPES[name], options.work, options.models, options.seed, options.jobs)
    except CompanionError as error:
        print(error, file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
