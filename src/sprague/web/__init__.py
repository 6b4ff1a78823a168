"""The page for playing. The server keeps no game: each request carries its position."""
