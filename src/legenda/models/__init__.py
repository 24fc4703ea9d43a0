"""Pretrained models: fetched once, kept in one folder, and run without PyTorch."""
