"""Makes `jcuda.*`, and the checked calls behind it, from the files of `spec/`."""
