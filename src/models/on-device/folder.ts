/** The folder of the browser's private file system that holds the models. It is made with the first of them. */
export const MODELS_FOLDER = 'models';
