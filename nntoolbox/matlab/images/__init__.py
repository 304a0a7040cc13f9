"""Images: files, classes, geometry, blocks, filters and shapes. `imshow` is in `graphics`."""
