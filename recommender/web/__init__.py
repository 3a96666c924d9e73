"""What learners see: the widget, its pages, and the same on other sites."""
