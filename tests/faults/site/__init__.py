"""The demo site as the fault tests run it, in processes of its own."""
