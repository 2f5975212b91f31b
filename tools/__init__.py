"""Scripts for the people who maintain the course. The Makefile runs them."""
