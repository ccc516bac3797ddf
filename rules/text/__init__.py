"""Reading and writing names, plurals and text from books."""
