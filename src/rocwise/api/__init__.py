"""The functions that `rocwise` offers at its top level."""
