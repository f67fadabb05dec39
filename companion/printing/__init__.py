"""The loot deck that a family can print: its pictures, its cards and the PDF. Private to the program."""
