"""Pictures of boards. Only shapes, painting and figure load matplotlib."""
