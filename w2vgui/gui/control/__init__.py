"""What the user can do, without the widgets that offer it."""
