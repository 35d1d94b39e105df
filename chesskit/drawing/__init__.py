"""Pictures of boards. Only outlines, shapes, painting and figure load matplotlib."""
