import asyncio

from docs.make_reference.pages import DOCS, reference_pages

for name, text in asyncio.run(reference_pages()).items():
    (DOCS / name).write_text(text, "utf-8", newline="\n")
