"""The trainer."""

RECORD_FILE = "training.json"
"""A finished run's recipe and curves. Its presence marks the run as finished."""

CHECKPOINT_FILE = "checkpoint.safetensors"
