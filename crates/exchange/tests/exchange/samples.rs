use std::path::Path;

use cuebook_core::Values;
use cuebook_exchange::Outcome;
use cuebook_workspace::Page;

use crate::support::Fixture;

#[test]
fn every_sample_imports_cleanly_and_serves_every_item() {
    for sample in ["tour", "team", "api-docs-zh"] {
        let f = Fixture::new();
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../workspace-samples");
        let report = f.import_from(&samples.join(sample));
        let catalog = f.catalog();
        assert_eq!(catalog.problems().unwrap(), []);
        let questions = catalog.questions().unwrap();
        assert!(questions.iter().all(|question| question.passed), "{questions:?}");
        assert!(!questions.is_empty() && catalog.example_count().unwrap() > 0);
        for entry in report {
            assert_eq!((entry.outcome, &entry.notes[..]), (Outcome::Created, &[][..]), "{entry:?}");
            let item = f.draft(&entry.name);
            assert_ne!(item.description, "");
            assert_eq!(f.workspace.read(|s| s.findings(entry.item.unwrap(), &item)).unwrap(), []);
            let Some(prompt) = item.prompt() else { continue };
            let values: Values = (prompt.arguments.iter().filter(|argument| argument.required))
                .map(|a| (a.name.clone(), a.choices.first().cloned().unwrap_or("x".into())))
                .collect();
            assert_ne!(catalog.render(&item.name, &values).unwrap().messages, []);
        }
        let (resources, _) = Page::all(|cursor| catalog.list_resources(cursor)).unwrap();
        assert!(resources.len() >= 4);
        for resource in resources {
            let contents = catalog.read(&resource.uri).unwrap().remove(0);
            if contents.mime_type == "application/json" {
                serde_json::from_slice::<serde_json::Value>(&contents.data.into_bytes()).unwrap();
            }
        }
        if sample == "tour" {
            let greeting = catalog.read("data://hello/%E5%BC%A0%E4%B8%89").unwrap().remove(0);
            assert_eq!(greeting.data.into_bytes(), "Hello, 张三!".as_bytes());
        }
    }
}
