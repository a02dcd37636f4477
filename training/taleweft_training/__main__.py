"""`python -m taleweft_training`, for a machine on which the package is not installed."""

from taleweft_training.command import main

if __name__ == "__main__":
    main()
