"""What `manage.py demo` does: load data into the site, and run its processes."""
