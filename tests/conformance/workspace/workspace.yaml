name: conformance
title: Conformance
instructions: The items that the official conformance suite asks for by name.
