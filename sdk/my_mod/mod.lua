return { version = "0.1.0", requires = {} }
