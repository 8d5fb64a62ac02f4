"""Text: `chunks` cuts a file, `tidying` makes it plain, `reading` packs it, `writing` goes back."""
