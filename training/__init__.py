"""Scripts that rebuild the shipped weights. Run one as `python -m training.NAME DATA_FOLDER`."""
