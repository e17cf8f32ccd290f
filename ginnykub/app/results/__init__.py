"""Types that the lower layers define and that `app` passes on to the front ends.

They are split among several modules so that importing one does not load the layers of the others.
"""
